"""Changing Becki's own `config.toml`, with the user's comments and layout left as they are."""

import json

from becki_core.connect.editing.document import Document
from becki_core.connect.editing.files import read_text, refusal, replace_file
from becki_core.connect.editing.journal import Trace
from becki_core.connect.editing.paths import real
from becki_core.model.settings import Settings


def save_setting(settings: Settings, name: str, value: str | None) -> None:
    """None goes back to the default. A `BECKI_*` variable still overrides it at the next start."""
    path = settings.home.config
    settings.home.create()
    try:
        document = Document("toml", read_text(path), Trace())
        key = next((own for own in document.data or {} if own.lower() == name), None)
        if key and value is None:
            document.remove((key,))
        elif key:
            document.put((key,), value)
        # A new one goes first, where it cannot fall into a table.
        line = "" if key or value is None else f"{name} = {json.dumps(value, ensure_ascii=False)}\n"
        replace_file(real(path), (line + document.text).encode())
    except (OSError, ValueError) as error:
        raise refusal(path, error) from None
    settings.values[name] = value or ""
