"""The child process that downloads and converts one Whisper: `python -m ... CACHE SIZE`."""

import sys
from pathlib import Path

from becki_core.meetings.speech.catalogue import HubWhisper
from becki_core.meetings.speech.conversion import NEEDED_FILES, convert
from becki_core.model.hub import Recipe, build_as_child

if __name__ == "__main__":
    cache, model = Path(sys.argv[1]), HubWhisper(sys.argv[2])
    recipe = Recipe(model.repository, model.revision, NEEDED_FILES, convert)
    build_as_child(recipe, cache, model.folder(cache))
