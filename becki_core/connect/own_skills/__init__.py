"""The skills that vaults keep: reading, storing, showing and accepting them."""
