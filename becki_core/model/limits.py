"""How large input may be. Past a limit it is refused at once, with the limit in the message."""

from becki_core.model.errors import TooLargeError

ENTRY_CHARACTERS = 32_000
PAGE_CHARACTERS = 200_000
QUERY_CHARACTERS = 8_000
DIFF_CHARACTERS = 2_000_000
RULE_FILE_CHARACTERS = 100_000
REQUEST_BYTES = 4 * 1024 * 1024
# A note or a code file; and a file that is imported, which is streamed.
FILE_BYTES = 5 * 1024 * 1024
IMPORT_BYTES = 4 * 1024**3
TURN_SECONDS = 7 * 86_400
# In base64, a skill still fits one request, and one record of an export.
SKILL_BYTES = 2 * 1024 * 1024
SKILL_FILES = 200
VAULT_SKILL_BYTES = 32 * 1024 * 1024
VAULT_SKILLS = 200

# Titles, names, tags and paths. At four bytes a character this still fits a Postgres index entry.
NAME_CHARACTERS = 500
LABELS_PER_ROW = 200


def require_length(field: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise TooLargeError(
            f"`{field}` has {len(text):,} characters, and the limit is {limit:,}.",
            "Shorten it, or split it in parts.",
        )


def request_too_large(limit: int = REQUEST_BYTES) -> TooLargeError:
    size = f"{limit // 1024**2} MiB" if limit >= 1024**2 else f"{limit // 1024} KiB"
    return TooLargeError(f"The request is over the limit of {size}.", "Send it in smaller parts.")
