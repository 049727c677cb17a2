"""What the page is made of."""

import hashlib
import json
import re
import subprocess
import sys
import zipfile

from tests.rig.places import PROJECT

PAGE = PROJECT / "becki_server" / "web" / "neuravault"
VENDOR = PAGE / "vendor"


def test_the_vendored_files_match_their_checksums():
    lines = (VENDOR / "SHA256SUMS").read_text("utf-8").splitlines()
    files = [file for file in VENDOR.iterdir() if file.name != "SHA256SUMS"]
    sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in files]
    assert sorted(sums) == sorted(lines)


def test_the_licences_are_those_of_the_pinned_versions():
    lock = PROJECT / "scripts" / "graph_library" / "package-lock.json"
    pinned = json.loads(lock.read_bytes())["packages"]
    text = (VENDOR / "LICENSES.txt").read_text("utf-8")
    credited = dict(re.findall(r"^==== (\S+) (\S+) ====$", text, re.MULTILINE))
    assert {"3d-force-graph", "three"} <= credited.keys()
    assert credited == {name: pinned[f"node_modules/{name}"]["version"] for name in credited}
    assert not any("resolved" in package for package in pinned.values())


def test_no_module_turns_text_into_markup():
    own = [file for file in PAGE.rglob("*.js") if VENDOR not in file.parents]
    ways = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|setHTML|document\.write|DOMParser")
    assert own
    assert [file.name for file in own if ways.search(file.read_text("utf-8"))] == []


def test_the_wheel_has_every_file(tmp_path):
    uv = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]
    build = ["build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, PROJECT]
    subprocess.run([*uv, *build], check=True)
    files = {file.relative_to(PROJECT).as_posix() for file in PAGE.rglob("[!.]*") if file.is_file()}
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert files <= set(wheel.namelist())
