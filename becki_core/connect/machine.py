"""Where each AI tool keeps its files on this machine, and how it starts Becki."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from becki_core.connect.catalogue import Client
from becki_core.connect.editing.journal import Journal
from becki_core.model.home import Home
from becki_core.model.paths import exists, real
from becki_core.model.settings import Settings

_ROOTS = {
    "XDG": "linux:$XDG_CONFIG_HOME | ~/.config",
    "APP": "darwin:~/Library/Application Support | win32:$APPDATA | win32:~/AppData/Roaming | XDG",
    "LOCAL": "$LOCALAPPDATA | ~/AppData/Local",
}


class Machine(NamedTuple):
    settings: Settings
    # As in `sys.platform`.
    platform: str
    user_home: Path
    environment: Mapping[str, str]
    # `becki-mcp`, by its absolute path.
    program: Path

    @classmethod
    def here(cls, settings: Settings) -> "Machine":
        name = "becki-mcp.exe" if sys.platform == "win32" else "becki-mcp"
        beside_becki = Path(sys.argv[0]).absolute().parent / name
        installed = Path(sysconfig.get_path("scripts"), name)
        program = beside_becki if beside_becki.exists() else installed
        platform = sys.platform if sys.platform in ("darwin", "win32") else "linux"
        return cls(settings, platform, Path.home(), os.environ, program)

    @property
    def home(self) -> Home:
        return self.settings.home

    @property
    def variables(self) -> dict[str, str]:
        """What `becki-mcp` must be told: some tools start it with an empty environment."""
        moved = {}
        if self.home.folder != self.user_home / ".becki":
            moved["BECKI_HOME"] = str(self.home.folder)
        cache = self.settings.cache
        if self.environment.get("BECKI_CACHE") and cache != Settings(self.home, {}).cache:
            moved["BECKI_CACHE"] = str(cache)
        return moved

    def folders(self, client: Client) -> list[Path]:
        """Those that exist, or else the one that a new installation would use."""
        every = self.all_folders(client)
        return [folder for folder in every if exists(folder)] or every[:1]

    def all_folders(self, client: Client) -> list[Path]:
        found = []
        for place in client.folders:
            fixed, star, rest = place.partition("*")
            if (path := self._find(fixed, self.user_home)) and star:
                found += sorted(path.parent.glob(f"{path.name}*{rest}"))
            elif path:
                found.append(path)
        return found

    def place(self, client: Client, place: str, folder: Path | None = None) -> Path:
        found = self._find(place, folder or self.folders(client)[0])
        assert found, "Each place ends in one that always applies."
        return found

    def has(self, client: Client, journal: Journal) -> bool:
        """Whether the tool is installed. What Becki itself has made proves nothing."""
        path = self.environment.get("PATH", "")
        if any(shutil.which(program, path=path) for program in client.programs):
            return True
        others = [self.place(client, place) for place in (*client.signs, *client.files)]
        return any(
            _is_foreign(real(sign), client, journal) for sign in (*self.folders(client), *others)
        )

    def _find(self, place: str, folder: Path) -> Path | None:
        for option in place.split(" | "):
            platform, _, option = option.rpartition(":")
            if platform and platform != self.platform:
                continue
            head, _, rest = option.partition("/")
            if head.startswith("$"):
                if given := self.environment.get(head[1:]):
                    first, *others = Path(given).parts or (".",)
                    return Path(self.user_home if first == "~" else first, *others, rest).absolute()
            elif head in _ROOTS:
                return Path(self._find(_ROOTS[head], folder) or "", rest)
            else:
                return self.user_home / rest if head == "~" else folder / option
        return None


def _is_foreign(path: Path, client: Client, journal: Journal) -> bool:
    try:
        inside = {child.name for child in path.iterdir() if child not in journal.made}
    except OSError:
        return exists(path) and path not in journal.made
    return bool(inside - set(client.not_signs)) if inside else path not in journal.made
