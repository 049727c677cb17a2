"""What git says of a repository. Nothing here writes to one, or runs its programs."""
