"""Operations by which the user's machine fills the vault and follows it."""
