"""Which messages are for an agent. People name a tool otherwise than its handshake does."""

import re
from itertools import accumulate

_FILLERS = frozenset({"mcp", "client", "cli", "github", "google", "openai"})
# Where a product's name is not the start of its handshake's.
_ALSO_CALLED = {
    "claude": "claudeai",
    "claudeai": "claudedesktop",
    # Qwen Code ends its name with that of the server.
    "qwenbecki": "qwencode",
    "visualstudiocode": "vscode",
}


def reaches(recipient: str, agent: str) -> bool:
    """Whether the recipient is the first whole words of the agent's name, however spelled."""
    wanted, names = "".join(_words(recipient)), list(accumulate(_words(agent)))
    return wanted in names or wanted == _ALSO_CALLED.get(names[-1])


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", name.casefold())
    return [word for word in words if word not in _FILLERS] or [name.casefold()]
