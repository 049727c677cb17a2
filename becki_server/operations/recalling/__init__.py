"""Operations that read memory."""
