"""The request headers that Becki adds to HTTP's own."""

# Labels for what is written. Neither gives any right.
AGENT = "Becki-Agent"
PROJECT = "Becki-Project"
# The repository's top, or else the working directory. Routing rules are held against it.
FOLDER = "Becki-Folder"
# `open` when the user asks in person, who sees sealed vaults from anywhere. Connectors cannot.
SEALS = "Becki-Seals"
# What Becki's own programs call themselves in `AGENT`.
AGENT_NAME = "becki"
# The release of whichever side sends it. Replies have it too.
VERSION = "Becki-Version"
IDEMPOTENCY_KEY = "Idempotency-Key"
# How many seconds a write lay in the outbox. An age, as the two clocks may differ.
QUEUED_FOR = "Becki-Queued-For"
