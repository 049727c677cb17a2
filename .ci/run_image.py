"""Runs the Dockerfile's steps in a fresh Debian root, then its CMD. `check-image` calls this."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

AUDIO_PACKAGES = {"av", "ctranslate2", "faster-whisper", "sounddevice"}
# How this machine reaches its registries. Only the build gets them.
NETWORK_SETTINGS = re.compile(r"HF_.*|PIP_(INDEX_URL|DEFAULT_TIMEOUT)|(HTTPS?|NO)_PROXY", re.I)
CERTIFICATES = "/run/host-certificates.pem"
# Becki's embedded Postgres is a real one with pgvector. It gets a user and a cache of its own.
START_POSTGRES = """
from pathlib import Path
from becki_server.database.embedded import EmbeddedPostgres
print(EmbeddedPostgres(Path("/srv/postgres"), Path("/srv/programs")).start())
"""
ASK_IF_READY = """
import urllib.request
print(urllib.request.urlopen("http://127.0.0.1:8765/ready", timeout=30).read().decode())
"""


@dataclass
class Image:
    root: Path
    env: dict[str, str] = field(default_factory=lambda: {"PATH": "/usr/sbin:/usr/bin"})
    workdir: str = "/"
    user: str = "0:0"
    healthcheck: list[str] = field(default_factory=list)
    cmd: list[str] = field(default_factory=list)

    def command(self, words: list[str], user: str | None = None, **env: str) -> list[str]:
        variables = [f"{name}={value}" for name, value in (self.env | env).items()]
        enter = ["chroot", f"--userspec={user or self.user}", "--groups=", str(self.root)]
        return [*enter, "/usr/bin/env", "-i", f"--chdir={self.workdir}", *variables, *words]


def run(*words: str | Path, **options: Any) -> str:
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, timeout=900, **options)
    require(done.returncode == 0, f"{done.stdout[-2000:]}\nThis failed: {words[0]} ... {words[-1]}")
    return str(done.stdout).strip()


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise SystemExit(complaint)


def instructions() -> Iterator[tuple[str, str]]:
    text = re.sub(r"(?m)^\s*#.*\n", "", Path("Dockerfile").read_text(encoding="utf-8"))
    for line in filter(str.strip, text.replace("\\\n", "").splitlines()):
        keyword, _, argument = line.partition(" ")
        yield keyword, argument.strip()


def bootstrap(root: Path, base: str) -> None:
    """The base image is Debian's smallest root, so make one from this machine's mirror."""
    suite = re.fullmatch(r"debian:([a-z]+)-slim", base)
    if suite is None:
        raise SystemExit(f"This check cannot stand in for {base}.")
    mirrors = run("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        run("apt-get", "update")
        mirrors = run("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    unsynced = "--dpkgopt=force-unsafe-io"
    run("mmdebstrap", "--quiet", "--variant=minbase", unsynced, suite[1], root, mirrors[0])
    run("mount", "--bind", root, root)
    run("mount", "--types=proc", "proc", root / "proc")
    run("mount", "--rbind", "/dev", root / "dev")
    run("mount", "--bind", "--read-only", "/sys", root / "sys")
    for name in ("etc/hosts", "etc/resolv.conf"):
        shutil.copyfile(f"/{name}", root / name)
    shutil.copyfile(ssl.get_default_verify_paths().cafile, f"{root}{CERTIFICATES}")


def copy(source: str, target: Path) -> None:
    rules = Path(".dockerignore").read_text(encoding="utf-8").splitlines()
    allowed = [rule[1:] for rule in rules if rule.startswith("!")]
    require(source == "." or source in allowed, f".dockerignore leaves out {source}.")
    for name in allowed if source == "." else [source]:
        if Path(name).is_dir():
            shutil.copytree(name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(name, target / name)


def online() -> dict[str, str]:
    settings = {k: v for k, v in os.environ.items() if NETWORK_SETTINGS.fullmatch(k)}
    trust = {"SSL_CERT_FILE": CERTIFICATES, "PIP_CERT": CERTIFICATES}
    # Compiling every module would be time lost, as this root serves only once.
    quick = {"PIP_COMPILE": "false", "DEBIAN_FRONTEND": "noninteractive"}
    return settings | trust | quick | {"HOME": "/root"}


def build(root: Path) -> Image:
    image = Image(root)
    for keyword, argument in instructions():
        print(keyword, " ".join(argument.split())[:90], flush=True)
        match keyword:
            case "FROM":
                bootstrap(root, argument)
            case "RUN":
                run("shellcheck", "--shell=sh", "-", input=argument)
                run(*image.command(["/bin/sh", "-c", argument], **online()))
            case "ENV" if "$" not in argument:
                image.env |= dict(pair.split("=", 1) for pair in shlex.split(argument))
            case "WORKDIR":
                image.workdir = argument
                Path(f"{root}{argument}").mkdir(parents=True, exist_ok=True)
            case "COPY":
                source, target = argument.split()
                copy(source, Path(f"{root}{Path(image.workdir, target)}"))
            case "USER":
                image.user = argument
            case "HEALTHCHECK":
                image.healthcheck = json.loads(argument.partition("CMD")[2])
            case "CMD":
                image.cmd = json.loads(argument)
            case _:
                require(keyword == "EXPOSE", f"This check cannot run: {keyword} {argument}")
    return image


def start_postgres(image: Image) -> str:
    """On a mount of its own, which stays writable. Its socket is opened to the image's user."""
    run("mount", "--types=tmpfs", "--options=mode=755", "tmpfs", image.root / "srv")
    url = run(*image.command(["python", "-c", START_POSTGRES], user="0:0", **online()))
    private = Path(f"{image.root}{url.partition('host=')[2].partition('&')[0]}")
    (socket,) = (path for path in private.iterdir() if path.is_socket())
    shared = image.root / "srv" / socket.name
    shared.touch()
    run("mount", "--bind", socket, shared)
    return f"postgresql://postgres@/postgres?host=/srv&port={socket.suffix[1:]}"


def serve(image: Image, database_url: str) -> None:
    """With a read-only root, and no network but its own loopback."""
    run("mount", "--options=remount,bind,ro", image.root)
    command = image.command(image.cmd, HOME="/home/becki", BECKI_DATABASE_URL=database_url)
    offline = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    with subprocess.Popen([*offline, *command]) as server:

        def beside(words: list[str]) -> subprocess.CompletedProcess[bytes]:
            enter = ["nsenter", f"--target={server.pid}", "--net"]
            return subprocess.run([*enter, *image.command(words)], capture_output=True)

        try:
            deadline, answer = time.monotonic() + 180, b""
            while b'"models":"ready"' not in answer:
                time.sleep(1)
                require(server.poll() is None, "The server ended.")
                require(time.monotonic() < deadline, f"The server is not ready: {answer!r}")
                if not Path(f"/proc/{server.pid}/ns/net").samefile("/proc/self/ns/net"):
                    answer = beside(["python", "-c", ASK_IF_READY]).stdout
            require(Path(f"/proc/{server.pid}").stat().st_uid != 0, "The server runs as root.")
            require(beside(["touch", "file"]).returncode != 0, "The root is writable.")
            require(beside(image.healthcheck).returncode == 0, "The HEALTHCHECK fails.")
        finally:
            server.terminate()
        require(server.wait(60) == 0, "The server did not stop cleanly.")
    print(f"As {image.user}, read-only and offline, /ready said {answer.decode().strip()}")


def main() -> None:
    folder = Path(tempfile.mkdtemp(prefix="becki-image-"))
    # In memory, so that it is gone with the namespace however this ends.
    run("mount", "--types=tmpfs", "--options=mode=755", "tmpfs", folder)
    try:
        image = build(folder / "root")
        listed = run(*image.command(["pip", "list", "--format=json", "--no-cache-dir"]))
        audio = AUDIO_PACKAGES & {p["name"].lower().replace("_", "-") for p in json.loads(listed)}
        require(not audio, f"The image has audio packages: {sorted(audio)}")
        print(f"The root takes {run('du', '-smx', image.root).split()[0]} MB.", flush=True)
        serve(image, start_postgres(image))
    finally:
        run("umount", "--lazy", folder)
        folder.rmdir()


if __name__ == "__main__":
    main()
