"""The request headers that Becki adds to HTTP's own."""

# Labels for what is written. Neither gives any right.
AGENT = "Becki-Agent"
PROJECT = "Becki-Project"
# What Becki's own programs call themselves in the first.
AGENT_NAME = "becki"
IDEMPOTENCY_KEY = "Idempotency-Key"
# How many seconds a write lay in the outbox. An age, as the two clocks may differ.
QUEUED_FOR = "Becki-Queued-For"
