"""Guard's rules, and reading a change for what it introduces. No server and no git."""
