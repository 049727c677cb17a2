"""The skills that ship with Becki."""

from pathlib import Path
from typing import NamedTuple

from becki_core.model.text import decode_text

MAIN_FILE = "SKILL.md"


class Skill(NamedTuple):
    name: str
    description: str
    # SKILL.md without its front matter.
    body: str
    # By path inside the skill's folder, with forward slashes.
    files: dict[str, bytes]


def shipped_folder() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "skills" if (package / "skills").is_dir() else package.parent / "skills"


def shipped_skills() -> list[Skill]:
    return [_read_skill(main.parent) for main in sorted(shipped_folder().glob(f"*/{MAIN_FILE}"))]


def skill_files(folder: Path) -> dict[str, bytes]:
    """Hidden files aside: they are the system's, or Becki's own."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        inside.as_posix(): path.read_bytes()
        for inside, path in found.items()
        if path.is_file() and not any(part.startswith(".") for part in inside.parts)
    }


def _read_skill(folder: Path) -> Skill:
    import yaml

    files = skill_files(folder)
    front_matter, _, body = decode_text(files[MAIN_FILE]).replace("\r\n", "\n").partition("\n---\n")
    description = " ".join(yaml.safe_load(front_matter)["description"].split())
    return Skill(folder.name, description, body.strip(), files)
