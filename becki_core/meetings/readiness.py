"""What is checked before a recording starts."""

from contextlib import suppress

from becki_core.client.api import Api
from becki_core.meetings.speech.catalogue import chosen_language, chosen_model
from becki_core.meetings.sweep import keep_audio_days
from becki_core.model.errors import BeckiError, ConflictError


def require_ready(api: Api, language: str | None = None) -> None:
    """A bad setting is better found before the meeting than after it."""
    settings = api.connection.settings
    chosen_model(settings, None)
    chosen_language(settings, language)
    keep_audio_days(settings)
    # Only then is the server asked, since starting it would cost the first words.
    if api.known_rules().paused:
        with suppress(BeckiError):
            api.refresh_rules()
    if api.known_rules().paused:
        raise ConflictError("Becki is paused, so it records nothing.", "Run `becki resume` first.")
