"""A page in the app's form, while somebody else writes it too."""

import pytest

from tests.rig.pages import read, write

pytestmark = pytest.mark.anyio


async def test_a_page_that_changed_meanwhile_is_merged_in_the_form(app, alice):
    write(alice, "Log", "One.")
    async with app((120, 40)) as user:
        await user.settle()
        await user.press("3")
        await user.sees("Log: One.")
        await user.settle()
        await user.press("e")
        await user.until(lambda: user.app.focused and user.app.focused.id == "content")
        await user.settle()
        write(alice, "Log", "Theirs.", base_version=1)
        await user.press("!", "ctrl+s")
        await user.sees("Merge the two texts")
        assert read(alice, "Log")["content"] == "Theirs."
        await user.press("ctrl+s")
        await user.no_longer_sees("Correct this entry")
    first, *_, last = read(alice, "Log")["content"].split("\n")
    assert (first, last) == ("One.!", "Theirs.")
