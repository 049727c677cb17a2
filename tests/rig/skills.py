"""Skills as a user writes them, and as they travel."""

from base64 import b64encode


def skill_text(name, body="Do it well."):
    return f"---\nname: {name}\ndescription: Use it for {name}.\n---\n\n{body}\n"


def packed(name, body="Do it well.", others=None):
    files = {"SKILL.md": skill_text(name, body)} | (others or {})
    return [{"path": path, "base64": b64encode(_raw(own)).decode()} for path, own in files.items()]


def write_skill(folder, name, body="Do it well.", others=None):
    """Its `.sh` files may run."""
    for path, content in ({"SKILL.md": skill_text(name, body)} | (others or {})).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(_raw(content))
        (folder / path).chmod(0o755 if path.endswith(".sh") else 0o644)
    return folder


def _raw(content):
    return content.encode() if isinstance(content, str) else content
