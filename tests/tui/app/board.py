"""Finding one's way in Connections and Settings."""

from textual.events import Key

from becki_tui.widgets.lists import ItemList


async def move_to(user, name):
    """With the arrow keys, to the first item of this name."""
    await user.settle()
    listed = user.app.screen.query_one(ItemList)
    await user.until(lambda: name in [own.name for own in listed.items], f"find {name!r}")
    steps = [own.name for own in listed.items].index(name) - listed.items.index(listed.current)
    # Not through the pilot, which rests after each key.
    for _ in range(abs(steps)):
        user.app.post_message(Key("down" if steps > 0 else "up", None))
    await user.until(lambda: listed.current.name == name, f"reach {name!r}")
    await user.catch_up()


def details(user):
    """The pane beside the list, not broken into lines."""
    return str(user.app.screen_stack[0].query_one("#details > Static").content)


async def reads(user, *phrases):
    await user.until(lambda: all(own in details(user) for own in phrases), f"read {phrases}")
