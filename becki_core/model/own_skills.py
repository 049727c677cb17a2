"""A skill that a vault keeps: how it travels, and what it must pass wherever it arrives."""

import hashlib
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from becki_core.model import limits
from becki_core.model.errors import (
    ConflictError,
    InvalidInputError,
    SecretRefusedError,
    TooLargeError,
)
from becki_core.model.secrets.scanner import find_secrets
from becki_core.model.skill_paths import is_device, quote_path, require_safe_paths
from becki_core.model.skills import MAIN_FILE, Skill, is_shipped
from becki_core.model.text import clean_text, decode_text

_NAME = re.compile(r"(?=.{1,64}\Z)[a-z0-9]+(-[a-z0-9]+)*")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.{0,16000}?)^---[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_LONGEST = {"description": 1_024, "compatibility": 500}


class SkillFile(NamedTuple):
    path: str
    content: bytes
    is_executable: bool = False


def checked_skill(files: Sequence[SkillFile]) -> Skill:
    require_size(len(files), sum(len(file.content) for file in files))
    require_safe_paths(file.path for file in files)
    contents = {file.path: file.content for file in sorted(files)}
    if MAIN_FILE not in contents:
        raise InvalidInputError(f"The skill has no {MAIN_FILE}.", "Add one at its top.")
    executables = frozenset(file.path for file in files if file.is_executable)
    return Skill(*read_front_matter(contents[MAIN_FILE]), contents, executables)


def require_size(files: int, size: int) -> None:
    if files > limits.SKILL_FILES or size > limits.SKILL_BYTES:
        raise TooLargeError(
            f"The skill has {files:,} files of {size:,} bytes, and the limit is"
            f" {limits.SKILL_FILES} files and {limits.SKILL_BYTES // 1024**2} MiB.",
            "Leave out what an agent does not need.",
        )


def require_own_name(name: str) -> None:
    if is_shipped(name):
        raise ConflictError(
            f"`{name}` is the name of one of Becki's skills.", f"Give it another in {MAIN_FILE}."
        )


def refuse_skill_secrets(skill: Skill) -> None:
    """Binary files too: a database or an archive may hold one in the clear."""
    for path, content in skill.files.items():
        for is_name, text in ((True, path), (False, decode_text(content))):
            if found := find_secrets(text):
                line = text.count("\n", 0, found[0].start) + 1
                place = "The name" if is_name else f"Line {line:,}"
                raise SecretRefusedError(
                    f"{place} of {quote_path(path)} holds what looks like a secret"
                    f" ({found[0].kind}), so the skill was not stored.",
                    "Put a placeholder such as $TOKEN in its place.",
                )


def texts_of(skill: Skill) -> list[str]:
    """What ignore rules are held against."""
    return [*skill.files, *map(decode_text, skill.files.values())]


def digest_of(skill: Skill) -> str:
    """Of all that would be installed: each file's path, content and right to run."""
    listed = [
        [path, hashlib.sha256(content).hexdigest(), path in skill.executables]
        for path, content in sorted(skill.files.items())
    ]
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()


def pack_files(skill: Skill) -> list[dict[str, Any]]:
    return [
        {"path": path, "base64": b64encode(content).decode()}
        | ({"executable": True} if path in skill.executables else {})
        for path, content in skill.files.items()
    ]


def unpack_skill(packed: object) -> Skill:
    """From `files` in a request, a reply or an export, none of which is trusted."""
    try:
        files = list(_unpack_files(packed))
    except ValueError:
        raise InvalidInputError(
            "The skill's `files` cannot be read.",
            "Give each a `path`, its content as `base64`, and `executable` if it is.",
        ) from None
    return checked_skill(files)


def _unpack_files(packed: object) -> Iterable[SkillFile]:
    for file in packed if isinstance(packed, list) else [None]:
        match file:
            case {"path": str(path), "base64": str(content), **rest} if rest in (
                {},
                {"executable": True},
                {"executable": False},
            ):
                yield SkillFile(path, b64decode(content, validate=True), any(rest.values()))
            case _:
                raise ValueError


def read_front_matter(content: bytes) -> tuple[str, str, str]:
    """The name, the description and the body. Fields that only some tools know are let through."""
    import yaml

    try:
        text = content.decode()
    except UnicodeDecodeError:
        raise _unloadable("is not UTF-8 text", "Save it as that.") from None
    if not (found := _FRONT_MATTER.match(text)):
        raise _unloadable(
            "does not begin with front matter of at most 16,000 characters",
            "Begin it with `name:` and `description:` between two lines of `---`.",
        )
    try:
        # This loader makes only strings, lists and mappings, and merges none.
        fields = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _unloadable(
            "has front matter that is not YAML" + (f", at line {mark.line + 2}" if mark else ""),
            "Put a value in quotes if it has `: ` in it.",
        ) from None
    fields = fields if isinstance(fields, dict) else {}
    name, description = fields.get("name"), fields.get("description")
    if not isinstance(name, str) or not _NAME.fullmatch(name) or is_device(name):
        raise _unloadable(
            "has no `name` that can be a skill's",
            "Give it one of up to 64 lowercase letters and digits, with single hyphens between.",
        )
    if not isinstance(description, str) or not description.strip():
        raise _unloadable("has no `description`", "Say there when an agent is to use the skill.")
    for field, limit in _LONGEST.items():
        if isinstance(value := fields.get(field), str):
            limits.require_length(field, value.strip(), limit)
    return name, " ".join(clean_text(description).split()), text[found.end() :].strip()


def _unloadable(fault: str, next_step: str) -> InvalidInputError:
    return InvalidInputError(f"{MAIN_FILE} {fault}.", next_step)
