import pytest
from textual.color import Color

from becki_tui.app.themes import DARK, LIGHT

pytestmark = pytest.mark.anyio


async def test_styles_that_were_parsed_once_follow_the_theme(app):
    async with app() as user:

        def bar_has(theme):
            return user.app.screen.query_one("TopBar").styles.background == Color.parse(
                theme.surface
            )

        await user.settle()
        assert bar_has(DARK)
        await user.press("ctrl+t")
        await user.until(lambda: bar_has(LIGHT))
        await user.press("3")
        await user.until(lambda: user.app.current_mode == "memory" and bar_has(LIGHT))
