"""The terminal. Results go to stdout, all else to stderr, and users' text stays text."""

from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from becki_core.model.errors import BeckiError
from becki_tui.phrases import harmless

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def inert(text: object, style: str = "") -> Text:
    """Text that shows as it is, whatever markup or escapes it holds."""
    return Text(harmless(text), style)


def one_line(text: object, style: str = "") -> Text:
    return inert(" ".join(str(text).split()), style)


def show_cursor(reply: Mapping[str, object]) -> None:
    if cursor := reply.get("next_cursor"):
        out.print(f"For more, add --cursor {cursor}", style="dim", soft_wrap=True)


def show_error(error: BeckiError) -> None:
    cause = Text.assemble((f"{error.code}: ", "bold red"), inert(error.cause))
    err.print(cause, inert(error.next_step, "dim"), sep="\n", soft_wrap=True)
