"""Which installation of Becki a process runs, and whether that is still in place.

A reinstall from git keeps the version number, so each is also known by the time of the RECORD that
its installer wrote. Editing a checkout leaves that alone.
"""

import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from becki_core.model.version import VERSION


class Installation(NamedTuple):
    version: str
    # Empty for a copy that no installer has put there.
    record: str = ""
    installed_at: int = 0

    def is_gone(self) -> bool:
        """Removed, or replaced by another."""
        try:
            return bool(self.record) and Path(self.record).stat().st_mtime_ns != self.installed_at
        except OSError:
            return True

    def supersedes(self, other: "Installation") -> bool:
        """Never true both ways, so two that share a home do not take turns."""
        if is_newer(other.version, self.version):
            return False
        return (is_newer(self.version, other.version) or other.is_gone()) and not self.is_gone()


def is_newer(version: str, than: str) -> bool:
    return _numbers(version) > _numbers(than)


def plain_version(given: str | None) -> str | None:
    """The numbers of a version that another program names, if it is one."""
    found = re.match(r"[0-9]{1,9}(\.[0-9]{1,9}){2}", given or "")
    return found[0] if found else None


def _numbers(version: str) -> list[int]:
    return [int(part) for part in (plain_version(version) or "0").split(".")]


def _find() -> Installation:
    # Beside the packages, unless the installation is an editable one.
    for folder in (Path(__file__).parents[2], *map(Path, sys.path)):
        with suppress(OSError):
            for record in folder.glob("becki-*.dist-info/RECORD"):
                return Installation(VERSION, str(record.absolute()), record.stat().st_mtime_ns)
    return Installation(VERSION)


# As it was when this process began.
THIS = _find()
