"""Operations on whole vaults: their members, routing, skills and copies."""
