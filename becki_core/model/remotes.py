"""A repository's remote, as projects and routing rules know it."""

import re

from becki_core.model.secrets import blank_secrets

_REMOTE = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://(?:[^/]*@)?(?P<host>[^/:]+)(?::\d*)?"
    # One letter before a colon is a drive.
    r"|(?:[^/]*@|(?=[^/:]{2}))(?P<scp>[^/:@]++):)"
    r"/*(?P<path>[^?#]+)",
    re.IGNORECASE,
)


def normalise_remote(url: str) -> str | None:
    """`host/owner/name`, the same over SSH and HTTPS. None for a path on this machine."""
    found = None if url.startswith("file:") else _REMOTE.match(url)
    if not found:
        return None
    path = found["path"].rstrip("/").removesuffix(".git")
    return blank_secrets(f"{found['host'] or found['scp']}/{path}").lower()
