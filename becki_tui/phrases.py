"""How the commands and the app alike put things into words."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from rich.filesize import decimal

from becki_core.model.headers import AGENT_NAME
from becki_core.model.routes import PERSONAL, RouteKind
from becki_core.model.rows import Origin, Row, SourceRef

# Characters that could move the cursor, retitle the window or reorder the text.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A line that git's authors broke by hand, which reads better wrapped afresh.
_HARD_WRAP = re.compile(r"(?<=[^\n]{40})\n(?![\s\-*•#>|`]|\d+[.)]|[\w-]+: )")
TRACK_NAMES = {"microphone": "Microphone", "system": "System audio"}
_AGES = (("y", 365 * 86_400), ("mo", 30 * 86_400), ("d", 86_400), ("h", 3_600), ("min", 60))

# What signing in sends to a server.
ALWAYS_SENT = (
    "what you and your agents store and ask, your name and address in git, and your projects'"
    " names, paths, remotes, notes and commits (message, author and file names)"
)
PRIVATE_NAMES = {"code": "code", "conversation": "conversations", "meeting": "meeting transcripts"}
WHO_CAN_READ = "Secrets are screened out first. The operator can read the rest."
SEAL_MEANS = (
    "An agent in one of its projects sees only it and your preferences."
    " Any other agent does not see it at all."
)
UNROUTING_MEANS = (
    "What has gone to its vault stays there. Its projects follow your other rules, out from behind"
    " any seal, and their commits, notes and code are read again unless you switch them off."
)
_NAMED = 8
_NOUNS = {
    "code": ("code file", "code files"),
    "stated": ("stated entry", "stated entries"),
    "inferred": ("inferred entry", "inferred entries"),
}
_QUEUED = {
    "sources": "New commits, notes or turns",
    "files/remove": "Deleted notes",
    "rules/set": "A pause, a switch or an ignore rule",
}


def harmless(text: object) -> str:
    return _UNSAFE.sub("\ufffd", str(text)).expandtabs(4)


def unwrapped(text: str) -> str:
    return _HARD_WRAP.sub(" ", text)


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def ago(timestamp: str) -> str:
    seconds = (datetime.now(UTC) - datetime.fromisoformat(timestamp)).total_seconds()
    for unit, size in _AGES:
        if abs(seconds) >= size:
            span = f"{int(abs(seconds) // size)} {unit}"
            return f"{span} ago" if seconds > 0 else f"in {span}"
    return "just now"


def days_until(due: str) -> int:
    return (date.fromisoformat(due) - datetime.now().astimezone().date()).days


def when_due(due: str) -> str:
    days = days_until(due)
    if days < 0:
        return f"{plural(-days, 'day')} overdue"
    return {0: "due today", 1: "due tomorrow"}.get(days, f"due in {days:,} days")


def stopwatch(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3_600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"


def label(kind: str) -> str:
    return kind.replace("_", " ")


def day(timestamp: str) -> str:
    return datetime.fromisoformat(timestamp).astimezone().date().isoformat()


def describe_author(origin: Origin) -> str:
    user, agent = origin["user"], origin.get("agent", AGENT_NAME)
    return ("you" if user == "me" else user) + f", through {agent}" * (agent != AGENT_NAME)


def vault_of(held: Mapping[str, object]) -> str:
    return str(held.get("vault", PERSONAL))


def in_vault(held: Mapping[str, object]) -> str:
    """After a project's name. The personal vault goes without saying."""
    return f" in {held['vault']}" if "vault" in held else ""


def describe_place(stored: Mapping[str, object]) -> str:
    """Where an entry went."""
    project = f" in {stored['project']}" if "project" in stored else ""
    vault = f"{',' * bool(project)} in the vault {stored['vault']}" if "vault" in stored else ""
    return project + vault


def describe_member(row: Row) -> str:
    """Who put it into a vault that others may share. A source's own author is another matter."""
    user = row["origin"]["user"]
    if "vault" not in row or user == "me":
        return ""
    return f"{'from' if 'source' in row else 'by'} {user}"


def describe_readers(audience: Mapping[str, Any]) -> str:
    vault, others = audience["name"], audience["others"]
    if audience.get("personal"):
        return "Only you will see it."
    if audience["role"] == "reader":
        return f"You may only read {vault}, so what you store stays personal."
    if not others:
        return f"Whoever joins {vault} will see it. So far you are its only member."
    more = f" and {len(others) - _NAMED:,} more" * (len(others) > _NAMED)
    return f"The other members of {vault} will see it: {', '.join(others[:_NAMED])}{more}."


def describe_standing(vault: Mapping[str, Any]) -> str:
    if vault.get("personal"):
        return "only you"
    seal = ["sealed"] * bool(vault.get("sealed"))
    return " · ".join([vault["role"], *seal, plural(vault["members"], "member")])


def describe_route(route: Mapping[str, Any]) -> str:
    value = route["value"]
    if route["kind"] == RouteKind.FOLDER:
        return f"projects in {short_path(value)}"
    if route["kind"] == RouteKind.REMOTE:
        return f"repositories from {value}"
    return f"the project {value}" if names_project(route) else f"projects that match {value}"


def names_project(route: Mapping[str, Any]) -> bool:
    return route["kind"] == RouteKind.PATTERN and not set(route["value"]) & set("*?[/")


def describe_moving(projects: Sequence[Mapping[str, Any]]) -> list[str]:
    """What a new routing rule takes along."""
    said = [
        f"{own['project']} moves: {describe_contents(own['contents'])}."
        if own["contents"]
        else f"{own['project']} follows it, and has nothing that moves."
        for own in projects
    ]
    stays = (
        "Your preferences, messages, conversations and meetings stay personal,"
        " and what is in a shared vault stays there."
    )
    return [*said, stays] if said else ["None of your projects follows it yet."]


def describe_invitation(invitation: Mapping[str, Any]) -> str:
    return (
        f"Whoever uses this link first joins as {invitation['role']}, in a browser or with"
        f" `becki vaults join LINK`. It is shown once, and ends on {day(invitation['expires_at'])}."
    )


def describe_leaving(vault: Mapping[str, Any]) -> str:
    said = "What you stored stays in it, and only a new invitation brings you back."
    if not vault["routes"]:
        return said
    place = "a new sealed vault of your own" if vault.get("sealed") else "your personal vault"
    return f"{said} Its projects go to {place} from then on."


def describe_deletion(preview: Mapping[str, Any]) -> list[str]:
    held, members = describe_contents(preview["contents"]), plural(preview["members"], "member")
    said = [f"{preview['vault']} has {members}, and holds {held}."]
    if names := preview.get("switched_off"):
        said.append(f"Deleting it switches off {', '.join(names)}, so that no more is read.")
    if kept := preview.get("unsealed"):
        said.append(
            f"Your personal vault keeps {describe_contents(kept)} of those projects,"
            " which every agent then sees."
        )
    return said


def describe_source(source: SourceRef) -> str:
    if source["kind"] == "meeting":
        # Its `ref` is only the turn's number.
        return f"meeting {source.get('title', source['id'])}"
    ref = source["ref"][:10] if source["kind"] == "commit" else source["ref"]
    author = f" by {source['author']}" if "author" in source else ""
    is_said = "title" not in source or ref.endswith(f"#{source['title']}")
    title = "" if is_said else f": {source['title']}"
    return f"{source['kind']} {ref}{author}{title}"


def describe_memory(overview: dict[str, Any]) -> str:
    counts = [*overview["sources"].items(), *sorted(overview["entries"].items())]
    nouns = {"code": "code file"}
    held = (
        ", ".join(plural(count, nouns.get(kind, label(kind))) for kind, count in counts)
        or "nothing yet"
    )
    if not (counts and overview["project_count"]):
        return held
    unnamed = overview["project_count"] - len(overview["projects"])
    names = ", ".join(overview["projects"]) + (f" and {unnamed} more" if unnamed else "")
    return f"{held}, in {names}"


def describe_carrying(reply: dict[str, Any]) -> str:
    said = "This machine's vault was copied up"
    if not (stayed := reply.get("not_carried")):
        return f"{said}."
    flags = " ".join(f"--send {kind}s" for kind in stayed)
    return (
        f"{said}, except {describe_contents(stayed)} and the entries found there."
        f" To copy those too, run `becki login {flags} --carry`."
    )


def describe_queued(item: dict[str, Any]) -> str:
    route = item["route"]
    return str(item["arguments"]["content"] if "arguments" in item else _QUEUED.get(route, route))


def describe_export(counts: Mapping[Any, Any]) -> str:
    entries = plural(counts["entries"], "entry", "entries")
    sources, projects = plural(counts["sources"], "source"), plural(counts["projects"], "project")
    skills = f", with {plural(counts['skills'], 'skill')}" if counts.get("skills") else ""
    return f"{entries}, {sources} and {projects}{skills}"


def describe_vaults_held(reply: Mapping[str, Any]) -> str:
    """What a backup has, or a restore brought back."""
    vaults = reply["vaults"]
    return describe_export(reply) + (f" ({', '.join(vaults)})" if len(vaults) > 1 else "")


def describe_backup(reply: Mapping[str, Any]) -> list[str]:
    """What was saved, and then what could not be."""
    held, place = describe_vaults_held(reply), short_path(reply["path"])
    how = f"{decimal(reply['bytes'])}, {'' if reply['encrypted'] else 'not '}encrypted"
    said = [f"Backed up {held} to {place} ({how}), and checked it."]
    if others := reply.get("other_vaults"):
        said.append(f"Only their owners can back these up: {', '.join(others)}.")
    return said


def describe_checks(checks: list[dict[str, Any]]) -> str:
    statuses = [check["status"] for check in checks]
    counts = [plural(statuses.count(own), own) for own in ("fault", "warning") if own in statuses]
    return f"{', '.join(counts) or 'All is well'}."


def short_path(path: str | Path) -> str:
    place, home = Path(path), Path.home()
    return str("~" / place.relative_to(home) if place.is_relative_to(home) else place)


def describe_contents(counts: dict[str, int]) -> str:
    named = (plural(count, *_NOUNS.get(kind, (kind,))) for kind, count in counts.items() if count)
    return ", ".join(named) or "nothing"


def describe_amounts(folder: dict[str, Any]) -> str:
    if folder["commits_read"] < folder["commits"]:
        return f"{folder['commits_read']:,} of {plural(folder['commits'], 'commit')} read so far"
    counts = {"commit": folder["commits"], "note": folder["notes"], "code": folder["code_files"]}
    if any(counts.values()):
        return describe_contents(counts)
    is_read = folder["kind"] == "repository" and folder["on"] and "problem" not in folder
    return "no commits yet" if is_read else "nothing yet"
