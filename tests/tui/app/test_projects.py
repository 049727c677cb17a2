"""The Projects page and the folder picker, with the real agent."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from textual import events

from becki_core.agent import projects
from becki_core.agent.backfills import reading_lock
from becki_core.agent.folders import all_folders
from becki_core.agent.sync import sync_folder
from becki_core.client.credentials import Login, save_login
from becki_core.model.limits import FILE_BYTES
from becki_tui.widgets import folder_picker
from becki_tui.widgets.backfill import Countdown, time_left
from becki_tui.widgets.folder_listing import list_folders, pasted_path
from tests.rig.app import using_app
from tests.rig.machine import Machine, count
from tests.rig.repository import Repository
from tests.rig.waiting import eventually


@pytest.mark.anyio
async def test_a_project_from_adding_to_purging(home, alice, snapshot):
    save_login(home, Login(alice.server.url, token=alice.token))
    shop = Repository(Path.home() / "my code/shop")
    shop.write(
        "Start", {"cart.py": "def total():\n    return 0\n", "big.md": "a" * (FILE_BYTES + 1)}
    )
    shop.commit("Keep sessions in Postgres")
    async with using_app() as user:
        await user.settle()
        await user.press("5")
        await user.sees("Becki reads no folder yet.")
        await user.press("a")
        await user.sees("▸ my code")
        await user.press("M", "tab")
        await user.sees("◆ shop  repository")
        # Twice, before the first has had its effect.
        for _ in range(2):
            user.app.post_message(events.Key("enter", "\r"))
        await user.sees("Read 1 folder?", "~/my code/shop")
        await user.press("y")
        await user.sees("1 skipped · 2 commits")
        await user.until(lambda: not alice.get("status")["work"]["pending"])
        await user.press("ctrl+r")
        user.app.clear_notifications()
        await user.no_longer_sees("Adding")
        await user.sees("✓ Every folder is read", "✓ Nothing is waiting", "stays on this machine")
        assert await user.picture() == snapshot
        assert (count(alice, "commit"), count(alice, "code")) == (2, 0)

        await user.press("s")
        await user.sees("Share this code?")
        await user.press("y")
        await user.until(lambda: count(alice, "code") == 1)
        await user.press("space")
        await user.sees("[ ] shop  off")
        assert alice.call("ingest", content="Not now.", project="shop")["status"] == "ignored"
        await user.press("space")
        await user.sees("[✓] shop")

        await user.press("d")
        await user.sees("Stop watching this folder?")
        await user.press("y")
        await user.sees("No folder here")
        assert (all_folders(home), count(alice, "commit")) == ([], 2)
        await user.press("G", "D")
        await user.sees("shop holds", "2 commits")
        await user.press("n")
        await user.no_longer_sees("shop holds")
        assert count(alice, "commit") == 2
        await user.press("D")
        await user.sees("shop holds")
        await user.press("y")
        await user.until(lambda: alice.get("status")["memory"]["sources"] == {})


@pytest.mark.anyio
async def test_a_backfill_is_watched_cancelled_resumed_and_outlives_the_app(home, cold_server):
    alice = cold_server.new_user()
    save_login(home, Login(cold_server.url, token=alice.token))
    repository = Repository(Path.home() / "[b]shop")
    repository.import_commits([b"Step %d" % number for number in range(410)])
    api, is_held, may_go_on = Machine(alice, home.folder).api, threading.Event(), threading.Event()
    (folder,) = projects.add(api, projects.find([repository.path]))

    def hold(_what, done, _total):
        if done > 200:
            is_held.set()
            may_go_on.wait(120)

    # Read from here at first, to keep it halfway for as long as it takes to look.
    with closing(api.connection), ThreadPoolExecutor() as threads:
        reading = threads.submit(sync_folder, api, folder, on_progress=hold)
        eventually(is_held.is_set)
        async with using_app() as user:
            await user.settle()
            await user.press("5")
            await user.sees("[b]shop  reading 200 of 410 commits", "49% of [b]shop's commits")
            await user.press("c")
            await user.sees("[b]shop  cancelled")
            may_go_on.set()
            assert (reading.result(120), count(alice, "commit")) == (False, 400)
            with reading_lock(home, folder.path, 120):
                await user.press("r")
                await user.sees("Reading [b]shop again.")
                await user.press("q")
                await user.until(lambda: not user.app.is_running)
                assert count(alice, "commit") == 400
            eventually(lambda: count(alice, "commit") == 410)


@pytest.mark.anyio
async def test_the_picker_explains_waits_for_no_disk_and_takes_any_name(home, monkeypatch):
    odd = Path.home() / "[red]日本 🙂\x1b[2J"
    (odd / "inner one").mkdir(parents=True)
    (Path.home() / "file").touch()
    is_quick, chosen = threading.Event(), []
    is_quick.set()
    slow = lambda *given: is_quick.wait(120) and list_folders(*given)  # noqa: E731
    monkeypatch.setattr(folder_picker, "list_folders", slow)
    async with using_app() as user:
        await user.app.push_screen(folder_picker.FolderPicker(), chosen.append)
        await user.sees("▸ [red]日本 🙂\ufffd[2J")
        for pasted, said in (("~/no", "does not exist"), ("'~/file'", "is a file, not a folder")):
            await user.paste(pasted)
            await user.sees(said)
            await user.press("enter", "ctrl+s")
        await user.press("shift+tab")
        for _ in range(2):
            await user.click("▸ [red]")
        await user.sees("▸ inner one")
        assert "\x1b" not in user.screen()
        is_quick.clear()
        await user.press("i", "ctrl+s")
        await user.sees("The disk is slow")
        is_quick.set()
        assert await user.until(lambda: chosen) == [odd / "inner one"]


@pytest.mark.parametrize(
    "pasted", ["/a b/ü\n", "'/a b/ü' ", '"/a b/ü"', "/a\\ b/ü", "file:///a%20b/%C3%BC"]
)
def test_a_dropped_folder_is_its_path(pasted):
    assert pasted_path(pasted) == "/a b/ü"


def test_a_folder_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "cannot be read" in list_folders(tmp_path / "loop", "").problem.cause
    assert "does not exist" in list_folders(Path("~nobody-of-this-name"), "\0").problem.cause
    (tmp_path / "closed").mkdir(mode=0)
    if os.geteuid():
        assert "Permission denied" in list_folders(tmp_path, "closed").problem.cause


def test_the_time_left_follows_the_pace_and_starts_afresh_when_work_is_added():
    countdown = Countdown()
    seen = [(900, 0), (800, 1), (800, 5), (700, 11), (750, 12)]
    guesses = [countdown.seconds_left("shop", *own) for own in seen]
    assert guesses == [None, None, None, 70, None]
    said = [time_left(seconds).plain for seconds in (3, 70, 3_700)]
    assert said == ["5 s left", "1 min left", "1 h 2 min left"]
