"""Settings: `config.toml` in Becki's home, overridden by `BECKI_*` variables."""

import os
import sys
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from becki_core.model.home import Home
from becki_core.model.paths import expanded
from becki_core.model.setting_list import NAMES
from becki_core.model.text import decode_text

_CONFIG_MIB = 1


class Settings:
    """Each setting's text, by its lower-case name."""

    def __init__(self, home: Home, values: dict[str, str]) -> None:
        self.home = home
        self.values = values

    @classmethod
    def load(cls) -> "Settings":
        home = Home.locate()
        from_environment = {
            name.removeprefix("BECKI_").lower(): value
            for name, value in os.environ.items()
            if name.startswith("BECKI_") and value
        }
        if cache := from_environment.get("cache"):
            from_environment["cache"] = str(expanded(cache).absolute())
        return cls(home, _read_config(home.config) | from_environment)

    def get(self, name: str) -> str | None:
        return self.values.get(name) or None

    def is_in_file(self, name: str) -> bool:
        return name in _read_config(self.home.config)

    def unknown_names(self) -> list[str]:
        """Those in the file that this release does not read."""
        return sorted(_read_config(self.home.config).keys() - NAMES)

    @property
    def cache(self) -> Path:
        # Not XDG_CACHE_HOME: some agents strip it, and would download everything a second time.
        default = "~/Library/Caches/becki" if sys.platform == "darwin" else "~/.cache/becki"
        return self.home.folder / expanded(self.get("cache") or default)


def _read_config(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    from becki_core.model.toml import parse_toml

    try:
        with path.open("rb") as file:
            raw = file.read(_CONFIG_MIB * 1024**2 + 1)
        if len(raw) > _CONFIG_MIB * 1024**2:
            raise ValueError(f"it is over the limit of {_CONFIG_MIB} MiB")
        return {
            name.lower(): ",".join(map(str, value)) if isinstance(value, list) else str(value)
            for name, value in parse_toml(decode_text(raw)).items()
        }
    except OSError as error:
        raise InvalidInputError(
            f"{path} cannot be read: {error.strerror}.", "Check its permissions, or delete it."
        ) from None
    except ValueError as error:
        raise InvalidInputError(
            f"{path} cannot be read: {error}.",
            'Correct that file, or delete it. Write each setting once, as name = "value", with'
            " plain spaces and straight quotes: single ones around a Windows path.",
        ) from None
