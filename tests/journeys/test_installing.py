"""Becki as it is shipped, run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from becki_core.model.skills import shipped_skills, skill_files
from tests.rig.installation import Installation
from tests.rig.places import PROJECT, reachable_folder
from tests.rig.repository import Repository
from tests.rig.two_agents import replace_a_decision


def uv(*words):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", "--system-certs", *words], check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The working tree as a repository of its own, so that what is tested need not be committed."""
    copy = Repository(tmp_path_factory.mktemp("source") / "becki")
    listed = Repository(PROJECT, create=False).git(
        "-c", "safe.directory=*", "ls-files", "-zco", "--exclude-standard"
    )
    for name in filter(lambda name: (PROJECT / name).is_file(), listed.split("\0")):
        (copy.path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / name, copy.path / name)
    copy.commit("Release")
    return copy.path


@pytest.mark.anyio
@pytest.mark.parametrize("way", ["wheel", "git"])
async def test_an_installed_becki_serves_two_agents(checkout, models, way):
    with reachable_folder() as folder:
        package = f"git+{checkout.as_uri()}"
        if way == "wheel":
            uv("build", "--python", sys.executable, "--out-dir", folder, checkout)
            (package,) = folder.glob("*.whl")
        uv("venv", "--python", sys.executable, folder / "my venv")
        uv("pip", "install", "--python", folder / "my venv", package)
        with Installation(folder, scripts=folder / "my venv/bin") as becki:
            await replace_a_decision(becki)
            becki.say("skills", "install")
            async with becki.agent() as agent:
                prompt = await agent.get_prompt("using-becki")
            assert "Red flags" in prompt.messages[0].content.text
            for skill in shipped_skills():
                assert skill_files(becki.user_home / ".codex/skills" / skill.name) == skill.files
