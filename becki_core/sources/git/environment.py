"""How git is run: on the folder that was named, changing nothing and starting no other program."""

import os

SAFE_OPTIONS = ("core.fsmonitor=false", "log.showSignature=false", "core.quotePath=false")

# Set when Becki is called from a git hook, where they would point every command at one repository.
_LOCATING_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
)
_SETTINGS = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_NO_LAZY_FETCH": "1",
    # Before 2.45 git fetches what a partial clone lacks, unless it has no way to.
    "GIT_ALLOW_PROTOCOL": "none",
}


def git_environment() -> dict[str, str]:
    # From the whole process, as GitPython reads that directly.
    for name in _LOCATING_VARIABLES:
        os.environ.pop(name, None)
    return os.environ | _SETTINGS
