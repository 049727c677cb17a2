"""What a skill is, and the skills that ship with Becki."""

from pathlib import Path
from typing import NamedTuple

from becki_core.model.text import decode_text

MAIN_FILE = "SKILL.md"
# In each copy: the digests that its files may have while nobody but Becki has written them.
STAMP = ".becki.json"


class Skill(NamedTuple):
    name: str
    description: str
    # SKILL.md without its front matter.
    body: str
    # By path inside the skill's folder, with forward slashes.
    files: dict[str, bytes]
    executables: frozenset[str] = frozenset()


def shipped_folder() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "skills" if (package / "skills").is_dir() else package.parent / "skills"


def shipped_skills() -> list[Skill]:
    return [_read_skill(main.parent) for main in sorted(shipped_folder().glob(f"*/{MAIN_FILE}"))]


def is_shipped(name: str) -> bool:
    return any(main.parent.name == name for main in shipped_folder().glob(f"*/{MAIN_FILE}"))


def is_litter(name: str) -> bool:
    """No part of a skill: it is the system's, Becki's own, or left by running a script."""
    return name.startswith(".") or name == "__pycache__"


def skill_files(folder: Path) -> dict[str, bytes]:
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        inside.as_posix(): path.read_bytes()
        for inside, path in found.items()
        if path.is_file() and not any(map(is_litter, inside.parts))
    }


def _read_skill(folder: Path) -> Skill:
    import yaml

    files = skill_files(folder)
    front_matter, _, body = decode_text(files[MAIN_FILE]).replace("\r\n", "\n").partition("\n---\n")
    description = " ".join(yaml.safe_load(front_matter)["description"].split())
    return Skill(folder.name, description, body.strip(), files)
