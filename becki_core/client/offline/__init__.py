"""Working while the server is away: the outbox, and answers from the mirror."""
