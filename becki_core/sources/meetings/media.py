"""Telling sound and video by their first bytes."""

import re
from pathlib import Path

_OPENING = re.compile(
    rb"(?:RIFF|RF64)....(?:WAVE|AVI )|FORM....AIF|....(?:ftyp(?!hei|avif|mif1)|moov|mdat)"
    rb"|ID3[\x02-\x04]|OggS\0|fLaC|caff\0|#!AMR|FLV\x01|\x1a\x45\xdf\xa3|\x30\x26\xb2\x75"
    rb"|\xff[\xe3\xf1-\xf3\xf9-\xfb]",
    re.DOTALL,
)


def is_recording(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(_OPENING.match(file.read(16)))
    except OSError:
        return False
