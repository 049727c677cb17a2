"""Who holds a microphone on Windows, by the record that its privacy settings keep."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any

_STORE = (
    r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\microphone"
)


def holders() -> list[str] | None:
    registry = import_module("winreg")
    try:
        with registry.OpenKey(registry.HKEY_CURRENT_USER, _STORE) as store:
            return list(_in_use(registry, store))
    except OSError:
        return None


def _in_use(registry: Any, parent: Any) -> Iterator[str]:
    for number in range(registry.QueryInfoKey(parent)[0]):
        name = registry.EnumKey(parent, number)
        with suppress(OSError), registry.OpenKey(parent, name) as key:
            if name == "NonPackaged":
                yield from _in_use(registry, key)
                continue
            began, ended = (
                registry.QueryValueEx(key, f"LastUsedTime{end}")[0] for end in ("Start", "Stop")
            )
            if began and not ended:
                # A program's path, with # between its folders.
                yield name.rpartition("#")[2]
