"""Two people share one repository's memory, and nothing else."""

import json

import pytest

from tests.rig import teams
from tests.rig.installation import Installation, call
from tests.rig.laptop import mirrored_text
from tests.rig.places import reachable_folder
from tests.rig.waiting import eventually

DEAD_END = "Keeping sessions in Redis does not work."


@pytest.fixture
def colleague():
    with reachable_folder() as folder, Installation(folder) as installation:
        yield installation


def briefing(installation, folder):
    """On a busy machine the hook may rightly give up."""
    event = json.dumps({"cwd": str(folder)}).encode()

    def attempt():
        text = installation.say("hook", "codex", program="becki-mcp", stdin=event)
        return "not ready in time" not in text and json.loads(text)["hookSpecificOutput"]

    return eventually(attempt)["additionalContext"]


def line_of(content, text):
    return next(line for line in text.splitlines() if content in line)


@pytest.mark.anyio
async def test_one_agents_dead_end_warns_the_others(becki, colleague, server, alice, bob):
    teams.new_vault(alice, "team")
    teams.join(alice, "team", bob)
    hers = becki.repository("shop")
    hers.commit("Start")
    his = hers.clone(colleague.user_home / "his copy")
    hers.git("remote", "add", "origin", "git@example.com:acme/shop.git")
    his.git("remote", "set-url", "origin", "https://example.com/acme/shop")
    teams.route(alice, "team", "remote", "example.com/acme")
    teams.route(bob, "team", "folder", his.path.resolve().as_posix())
    his.git("worktree", "add", "-q", worktree := colleague.user_home / "fix")
    for installation, person in ((becki, alice), (colleague, bob)):
        installation.say("login", server.url, "--token", person.token)

    async with becki.agent("claude-code", hers.path) as agent:
        said = {"content": DEAD_END, "kind": "dead_end", "why": "A restart signs everyone out."}
        assert (await call(agent, "becki_ingest", **said))["vault"] == "team"
        await call(agent, "becki_ingest", content="Discuss sessions briefly.", kind="preference")
        await call(agent, "becki_ingest", content="Therapy sessions cost 90.", project="health")
        async with colleague.agent("codex", worktree) as other:
            await call(other, "becki_ingest", content="Gym sessions are at six.", project="sport")
            assert (await call(other, "becki_ingest", content="Sessions expire."))[
                "vault"
            ] == "team"
            question = "Should we keep sessions in Redis?"
            first = (await call(other, "becki_context", query=question))["results"][0]
            assert (first["content"], first["vault"]) == (DEAD_END, "team")
            assert first["origin"] == {"user": alice.user.login, "agent": "claude-code"}
            seen = [str(await call(own, "becki_list")) for own in (agent, other)]
            words = ("Redis", "expire", "briefly", "Therapy", "Gym")
            assert [[word in text for word in words] for text in seen] == [
                [True, True, True, True, False],
                [True, True, False, False, True],
            ]

            told = briefing(colleague, worktree)
            assert f'vault "team" by "{alice.user.login}"' in line_of(DEAD_END, told)
            assert ("briefly" in told, "Therapy" in told) == (False, False)
            own = line_of(DEAD_END, briefing(becki, hers.path))
            assert ('vault "team"' in own, alice.user.login in own) == (True, False)

            colleague.say("status", "--wait")
            assert DEAD_END in mirrored_text(colleague.home)
            teams.remove(alice, "team", bob)
            assert "Redis" not in str(await call(other, "becki_context", query=question))
    colleague.say("status", "--wait")
    colleague.say("stop")
    left = f"{mirrored_text(colleague.home)} {colleague.home.state.read_bytes()}"
    assert ("Redis" in left, "Gym" in left) == (False, True)
