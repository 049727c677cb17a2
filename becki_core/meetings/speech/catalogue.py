"""Which Whisper and which language the user has chosen, and where that model lies."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from becki_core.model.paths import expanded
from becki_core.model.settings import Settings

WEIGHTS_FILE = "model.bin"
TOKENIZER_FILE = "tokenizer.json"

DEFAULT_SIZE = "base"
# Raise this when the conversion's output changes.
_BUILD_VERSION = 1
_REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
} | dict.fromkeys(
    (
        "medium",
        "large-v2",
        "large-v3",
        "large-v3-turbo",
        "tiny.en",
        "base.en",
        "small.en",
        "medium.en",
    ),
    "main",
)
SIZES = tuple(_REVISIONS)


@dataclass(frozen=True)
class HubWhisper:
    size: str

    @property
    def repository(self) -> str:
        return f"openai/whisper-{self.size}"

    @property
    def revision(self) -> str:
        return _REVISIONS[self.size]

    def folder(self, cache: Path) -> Path:
        return cache / "models" / f"whisper-{self.size}-{self.revision[:7]}-q{_BUILD_VERSION}"


def chosen_model(settings: Settings, name: str | None = None) -> HubWhisper | Path:
    """One from the hub, or the user's own CTranslate2 folder."""
    name = name or settings.get("speech_model") or DEFAULT_SIZE
    if (size := name.strip().lower().removeprefix("openai/whisper-")) in _REVISIONS:
        return HubWhisper(size)
    folder = settings.home.folder / expanded(name)
    with suppress(OSError):
        if all((folder / own).is_file() for own in (WEIGHTS_FILE, TOKENIZER_FILE)):
            return folder
    raise InvalidInputError(
        f"{name!r} is no speech model.",
        f"Choose one of {', '.join(_REVISIONS)}, or a CTranslate2 folder that holds "
        f"{WEIGHTS_FILE} and {TOKENIZER_FILE}.",
    )


def chosen_language(settings: Settings, name: str | None = None) -> str | None:
    """Whisper's code for it, or None to detect it."""
    name = name or settings.get("speech_language") or "detect"
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    if code in ("detect", "auto"):
        return None
    from faster_whisper.tokenizer import _LANGUAGE_CODES

    if code not in _LANGUAGE_CODES:
        raise InvalidInputError(
            f"{name!r} is no language that Whisper knows.",
            "Give a code such as en, de or ja, or `detect`.",
        )
    return code
