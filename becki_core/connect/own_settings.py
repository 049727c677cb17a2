"""Changing Becki's own `config.toml`, with the user's comments and layout left as they are."""

import json
import os
import threading

from becki_core.connect.editing import lines
from becki_core.connect.editing.document import Document
from becki_core.connect.editing.files import refusal, rewrite
from becki_core.connect.editing.journal import Trace
from becki_core.model.settings import Settings

_saving = threading.Lock()


def overriding_variable(name: str) -> str | None:
    variable = f"BECKI_{name.upper()}"
    return variable if os.environ.get(variable) else None


def save_setting(settings: Settings, name: str, value: str | None) -> None:
    """None goes back to the default. A `BECKI_*` variable goes on overriding it."""
    path = settings.home.config
    settings.home.create()
    try:
        with _saving:
            rewrite(path, lambda text: _with_setting(text, name, value))
    except (OSError, ValueError, RecursionError) as error:
        raise refusal(path, error) from None
    if not overriding_variable(name):
        settings.values[name] = value or ""


def _with_setting(text: str, name: str, value: str | None) -> str:
    document = Document("toml", text, Trace())
    keys = [own for own in document.data or {} if own.lower() == name]
    for key in keys:
        if value is None:
            document.remove((key,))
        else:
            document.put((key,), value)
    if keys or value is None:
        return document.text
    # A new one goes first, where it cannot fall into a table.
    line = f"{name} = {json.dumps(value, ensure_ascii=False)}"
    return Document("toml", lines.insert_lines(text, 0, line), Trace()).text
