"""The server's models, and the settings of this machine that can be changed here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from textual.content import Content

from becki_core.client.api import Api
from becki_core.connect.own_settings import overriding_variable, save_setting
from becki_core.meetings.calls.watch import detects_calls
from becki_core.meetings.speech.catalogue import DEFAULT_SIZE, SIZES, chosen_language, chosen_model
from becki_core.meetings.sweep import DEFAULT_DAYS, keep_audio_days
from becki_core.model.errors import BeckiError
from becki_core.model.settings import Settings
from becki_tui.app.pulse import Health
from becki_tui.app.threads import attempt
from becki_tui.phrases import plural, short_path
from becki_tui.screens.board import FAULT, NO_MARK, Item, fact
from becki_tui.widgets.dialogs import Prompt
from becki_tui.widgets.text import MUTED, failure, line, text
from becki_tui.widgets.tick import tick


class _Setting(NamedTuple):
    title: str
    default: str
    # What reads it, and raises if it cannot.
    read: Callable[[Settings], object]
    meaning: str
    holds: str = "A change holds from the next recording on."


_SET_HERE = "Set {} in {}, then run `becki stop` and `becki start`."
_TYPED = {
    "speech_model": _Setting(
        "Speech model",
        DEFAULT_SIZE,
        chosen_model,
        f"A larger Whisper hears better and is slower: {', '.join(SIZES)}."
        " Or a CTranslate2 folder of your own.",
    ),
    "speech_language": _Setting(
        "Language", "detect", chosen_language, "A code such as en, de or ja, or `detect`."
    ),
    "keep_audio_days": _Setting(
        "Days to keep audio",
        str(DEFAULT_DAYS),
        keep_audio_days,
        "A number, or `forever`. With 0, audio is deleted once it is transcribed.",
        "A change also holds for the recordings that you have.",
    ),
}


def model_items(health: Health, settings: Settings) -> Iterator[Item]:
    if health.problem or not health.status:
        details: list[Content | None] = [text("Not known until the server answers.", MUTED)]
        yield Item("models", NO_MARK, "Text models", text("not known", MUTED), details)
        return
    models, llm = health.status["models"], health.status.get("llm", {})
    how = "Only the server's operator sets {}." if health.hosted_at else _SET_HERE
    config = short_path(settings.home.config)
    left = models.get("reembedding")
    details = [
        text(models["problem"], "$error") if "problem" in models else None,
        text("They find and rank what you ask for. Until they are ready, search goes by words."),
        text(f"The model has changed; {plural(left, 'row')} to go.") if left else None,
        text(how.format("another by `embedding_url` and `embedding_model`", config), MUTED),
    ]
    colour = {"ready": "$success", "failed": "$error"}.get(models["state"], "$warning")
    mark = FAULT if "problem" in models else NO_MARK
    yield Item("models", mark, "Text models", line(models["state"], colour), details)
    cap = f" of {llm['daily_calls']:,}" if llm.get("daily_calls") else ""
    details = [
        text(llm["problem"], "$error") if "problem" in llm else None,
        text("It is optional. With one, Becki finds more in your sources, and writes answers."),
        fact("Model", llm["model"]) if llm else None,
        fact("Calls today", f"{llm['calls_today']:,}{cap}") if llm else None,
        text(how.format("one by `llm_url` and `llm_model`", config), MUTED),
    ]
    colour = {"on": "$success", None: MUTED}.get(llm.get("state"), "$warning")
    mark = FAULT if "problem" in llm else NO_MARK
    yield Item("llm", mark, "LLM", line(llm.get("state", "none"), colour), details)


def meeting_items(settings: Settings) -> Iterator[Item]:
    for name, own in _TYPED.items():
        value = settings.get(name) or own.default
        details = [_overridden(name), text(own.meaning), text(own.holds, MUTED)]
        facts = {"value": value}
        yield Item(name, NO_MARK, own.title, line(value), details, ["edit"], "edit", facts)
    is_on = attempt(lambda: detects_calls(settings))
    details = [
        failure(is_on) if isinstance(is_on, BeckiError) else None,
        _overridden("detect_calls"),
        text(
            "When a call takes the microphone, Becki offers to record it. She never does unasked."
        ),
    ]
    is_on = is_on is True
    state = text("on", "$success") if is_on else text("off", MUTED)
    facts = {"other": "off" if is_on else "on"}
    yield Item("detect_calls", tick(is_on), "Detect calls", state, details, ["detect"], "", facts)


def theme_item(*, is_dark: bool) -> Item:
    details = [_overridden("theme"), text("ctrl+t switches it on any page.")]
    state = text("dark" if is_dark else "light")
    return Item("theme", NO_MARK, "Theme", state, details, ["theme"], "theme")


def setting_prompt(name: str, value: str) -> Prompt[str]:
    own = _TYPED[name]

    def save(api: Api, typed: str) -> str:
        own.read(Settings(api.home, {name: typed}))
        save_setting(api.connection.settings, name, typed)
        return typed

    suggestions = [*SIZES] if name == "speech_model" else []
    return Prompt(own.title, save, hint=own.meaning, value=value, suggestions=suggestions)


def _overridden(name: str) -> Content | None:
    variable = overriding_variable(name)
    said = f"{variable} is set, and overrides what is saved here. Unset it, and restart Becki."
    return text(said, "$warning") if variable else None
