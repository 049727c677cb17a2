"""The agent as a real process: the user names a folder, and from then on does nothing."""

import shutil
import subprocess
import sys

import psutil

from becki_core.model.processes import is_alive
from tests.rig.repository import Repository
from tests.rig.waiting import eventually

CART = 'def total_price(cart):\n    """Add up what the customer owes."""\n    return sum(cart)\n'
DECIDED = "Sum in Python\n\nWe decided to use Python instead of SQL, because it is simpler to test."


def test_memory_fills_itself_and_follows_the_users_switches(becki):
    def found(word):
        return [row for row in becki.json("ask", word)["results"] if word in row["content"]]

    work = becki.user_home / "my work"
    work.mkdir()
    assert "Watching" in becki.say("init", "my work")
    shop = Repository(work / "shop")
    shop.write(DECIDED, {"cart.py": CART})
    (work / "journal/.obsidian").mkdir(parents=True)
    (work / "journal/today.md").write_text("- [ ] Ring about zq1")
    shop.git("worktree", "add", "-q", "-b", "feat/x", becki.user_home / "tree")
    eventually(lambda: found("zq1") and found("SQL"))
    Repository(becki.user_home / "tree", create=False).commit("Try zq2")
    assert eventually(lambda: found("zq2"))[0]["branch"] == "feat/x"

    second = subprocess.run([sys.executable, "-m", "becki_core.agent"], env=becki.env, timeout=60)
    assert (second.returncode, becki.json("status", "--wait")["agent"]) == (0, True)
    assert "cart.py:1-3" in becki.say("ask", "--code", "how much is owed")
    assert "simpler to test" in becki.say("why", "cart.py:3", cwd=shop.path)
    assert any("zq1" in note.read_text() for note in becki.home.mirror.rglob("*.md"))

    becki.say("pause")
    shop.commit("Add zq3")
    assert becki.json("remember", "A thought.")["status"] == "ignored"
    assert (becki.json("status", "--wait")["paused"], found("zq3")) == (True, [])
    becki.say("resume")
    eventually(lambda: found("zq3"))
    assert becki.json("ignore", "add", "--path", "*.md")["paths"] == ["*.md"]
    eventually(lambda: not found("zq1"))

    assert "add --yes" in becki.run("projects", "remove", "shop", "--purge").stderr
    assert found("zq3")
    becki.say("projects", "remove", "shop", "--purge", "--yes")
    assert becki.json("status", "--wait")["memory"]["sources"] == {}
    assert shop.git("status", "--porcelain") == ""


def test_an_agent_ends_with_its_home(becki, server, alice):
    becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
    (agent,) = map(psutil.Process, becki.json("start")["pids"])
    shutil.rmtree(becki.home.folder)
    eventually(lambda: not is_alive(agent))
