"""Skills as they lie in folders and repositories."""

import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from becki_core.connect.own_skills.finding import find_skills, source_of
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from tests.rig.fake_secrets import fake_secrets
from tests.rig.skills import skill_text, write_skill

FILES = {"scripts/run.sh": "#!/bin/sh\r\n", "logo.png": bytes(range(256)), "a b/読む.md": ""}


def outcomes(given):
    return {own.name: own.outcome for own in find_skills(str(given))}


def test_a_folder_a_repository_and_its_address_give_the_same_skills(repository):
    top = repository.path
    write_skill(top / "skills/one", "one", others=FILES | {".env": "x", "t/SKILL.md": "A model."})
    write_skill(top / ".claude/skills/Another Name", "two")
    write_skill(top / "node_modules/theirs", "theirs")
    (top / "link").symlink_to("skills")
    repository.commit("Add skills")
    found = outcomes(top)
    assert found == outcomes(top.as_uri())
    assert set(found) == {"one", "two"}
    assert set(found["one"].files) == {"SKILL.md", "t/SKILL.md", *FILES}
    assert found["one"].files["scripts/run.sh"] == b"#!/bin/sh\r\n"
    assert found["one"].executables == {"scripts/run.sh"}
    assert find_skills(str(top / "skills/one"))[0].left_out == [".env"]
    assert list(outcomes(top / "skills/one/SKILL.md")["one"].files) == ["SKILL.md"]
    assert "scripts" in find_skills(str(top / "skills/one/SKILL.md"))[0].left_out
    assert find_skills(str(top / ".claude/skills/Another Name/SKILL.md"))[0].left_out == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_however_its_main_file_was_saved_the_tools_can_load_it(tmp_path, encoding, ending):
    text = skill_text("one", "Naïve.")
    (tmp_path / "skill.md").write_bytes(text.replace("\n", ending).encode(encoding))
    assert outcomes(tmp_path)["one"].files == {"SKILL.md": text.encode()}


def test_each_bad_skill_is_refused_with_its_cause_and_spoils_no_other(repository, tmp_path):
    top, (sentence, secret) = repository.path, fake_secrets()["github"]
    write_skill(top / "good", "good")
    write_skill(top / "shipped", "using-becki")
    write_skill(top / "secret", "secret", others={"ci.md": f"First.\n{sentence}".encode("utf-16")})
    write_skill(top / "large", "large", others={"a.bin": bytes(2 * 1024**2)})
    write_skill(top / "many", "many", others={f"{n}.md": "" for n in range(200)})
    (write_skill(top / "linked", "linked") / "out").symlink_to(tmp_path)
    repository.commit("Add skills")
    os.mkfifo(write_skill(tmp_path / "piped", "piped") / "pipe")
    assert "no ordinary file" in outcomes(tmp_path / "piped")["piped"].cause
    for given in (top, top.as_uri()):
        found = outcomes(given)
        assert found.pop("good").name == "good"
        causes = {name: error.cause for name, error in found.items()}
        assert "one of Becki's" in causes["using-becki"]
        assert "Line 2 of `ci.md` holds what looks like a secret (github" in causes["secret"]
        assert "limit is 200 files and 2 MiB" in causes["large"]
        assert "201 files" in causes["many"]
        assert causes["linked"] == "`out` is a link."
        assert secret not in str(causes)


def test_a_repository_cannot_lead_outside_or_bring_a_submodule(repository):
    def tree(*entries):
        return repository.git("mktree", "--missing", stdin="\n".join(entries).encode())

    def main(name):
        blob = repository.git("hash-object", "-w", "--stdin", stdin=skill_text(name).encode())
        return f"100644 blob {blob}\tSKILL.md"

    up = tree(main("up"), f"040000 tree {tree(main('up'))}\t..")
    nested = tree(main("nested"), f"160000 commit {'1' * 40}\tlibrary")
    top = tree(f"040000 tree {up}\tup", f"040000 tree {nested}\tnested")
    repository.git("update-ref", "HEAD", repository.git("commit-tree", top, "-m", "Add"))
    found = outcomes(repository.path.as_uri())
    assert "no path inside" in found["up"].cause
    assert "no ordinary file" in found["nested"].cause


def test_what_is_no_skill_or_no_address_is_explained(repository, tmp_path):
    for empty in (repository.path, repository.path.as_uri()):
        with pytest.raises(NotFoundError, match="has no SKILL"):
            find_skills(str(empty))
    for missing in ("--upload-pack=true", str(tmp_path / "none")):
        with pytest.raises(InvalidInputError, match="cannot be read"):
            find_skills(missing)
    for address in ("ext::true", "fd::7", "own://x", "ssh://-V/x", "-u@host:x"):
        with pytest.raises(InvalidInputError, match="not an address that Becki fetches"):
            find_skills(address)


def test_credentials_in_an_address_are_never_repeated_or_asked_for(monkeypatch, tmp_path):
    class Closed(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            self.end_headers()

        def log_message(self, *_):
            pass

    asker = tmp_path / "ask"
    asker.write_text(f"#!/bin/sh\ntouch '{tmp_path}/asked'\n")
    asker.chmod(0o755)
    monkeypatch.setenv("GIT_ASKPASS", str(asker))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Closed) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        place = f"127.0.0.1:{host.server_port}/skills.git"
        for address in (f"ana:hunter2@{place}", f"hunter2@{place}", f"{place}?token=hunter2"):
            with pytest.raises(BeckiError, match=f"cannot fetch http://{place}:") as refusal:
                find_skills(f"http://{address}")
            assert "hunter2" not in str(refusal.value)
        host.shutdown()
    assert not (tmp_path / "asked").exists()
    assert source_of("git@example.com:acme/skills.git") == "example.com:acme/skills.git"
    assert source_of("https://ana:a/b@c@example.com/skills") == "https://example.com/skills"
