"""What a tool keeps from running until the user trusts it. That choice is left to them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from becki_core.agent.folders import all_folders
from becki_core.connect.catalogue import clients_named
from becki_core.connect.editing.document import Document
from becki_core.connect.editing.files import read_text
from becki_core.connect.editing.journal import Trace
from becki_core.connect.machine import Machine
from becki_core.connect.parts import parts_of
from becki_core.doctor.finding import Finding
from becki_core.model.errors import BeckiError
from becki_core.model.paths import real

_FOLDERS_NAMED = 3


def _codex_hook(machine: Machine) -> list[Finding]:
    entry, *_, hook = parts_of(machine, clients_named(["codex"])[0])
    hooks = _read(hook.file, hook.syntax)
    route = hook.locate(hooks)
    if hooks.get(route) is None:
        return []
    states = _table(_read(entry.file, entry.syntax).get(("hooks", "state")))
    # Codex knows a hook by its file, event, group and place in the group.
    keys = [f"{file}:session_start:{route[2]}:{route[4]}" for file in (hook.file, real(hook.file))]
    if any(_table(states.get(key)).get("trusted_hash") for key in keys):
        return []
    detail = "It does not run Becki's start-up hook, which you have not trusted yet."
    return [Finding("codex", "warning", detail, "Start Codex, and trust the hook under /hooks.")]


def _gemini_folders(machine: Machine) -> list[Finding]:
    entry, *_ = parts_of(machine, clients_named(["gemini"])[0])
    is_on = _read(entry.file, entry.syntax).get(("security", "folderTrust", "enabled")) is not False
    if not is_on or machine.environment.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return []
    moved = machine.environment.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH")
    file = Path(moved) if moved else entry.file.with_name("trustedFolders.json")
    levels = _table(_read(file, entry.syntax).data)
    places = [str(own) for own in _workplaces(machine) if not _is_trusted(own, levels)]
    if not places:
        return []
    more = len(places) - _FOLDERS_NAMED
    named = ", ".join(places[:_FOLDERS_NAMED]) + (f" and {more:,} more" if more > 0 else "")
    detail = f"It starts no MCP server in a folder that you have not trusted: {named}."
    return [Finding("gemini", "warning", detail, "Start Gemini CLI there, and run /permissions.")]


def _workplaces(machine: Machine) -> list[Path]:
    """The watched repositories, or else the folder that the user is in."""
    with suppress(BeckiError):  # The check of the folders reports it.
        folders = all_folders(machine.home) if machine.home.state.exists() else []
        if repositories := [own.path for own in folders if own.kind == "repository"]:
            return repositories
    return [Path.cwd()]


def _is_trusted(folder: Path, levels: dict[str, Any]) -> bool:
    """The longest rule that covers it decides."""
    for rule in sorted(levels, key=len, reverse=True):
        covered = Path(rule).parent if levels[rule] == "TRUST_PARENT" else Path(rule)
        with suppress(ValueError):
            if real(folder).is_relative_to(real(covered)):
                return levels[rule] in ("TRUST_FOLDER", "TRUST_PARENT")
    return False


def _read(file: Path, syntax: str) -> Document:
    """A file that cannot be read trusts nothing."""
    with suppress(OSError, ValueError, RecursionError):
        return Document(syntax, read_text(file), Trace())
    return Document(syntax, "", Trace())


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


TRUST_CHECKS: dict[str, Callable[[Machine], list[Finding]]] = {
    "codex": _codex_hook,
    "gemini": _gemini_folders,
}
