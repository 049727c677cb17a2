"""Operations that state, correct, close and forget entries."""
