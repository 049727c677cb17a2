"""Storing the skills of a folder or repository in a vault."""

from collections.abc import Collection

from becki_core.client.api import Api, Json
from becki_core.connect.own_skills.accepted import accepted_skills, keep_accepted
from becki_core.connect.own_skills.finding import Found, find_skills, source_of
from becki_core.connect.own_skills.offers import ask_server
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError, UnavailableError
from becki_core.model.own_skills import digest_of, pack_files, texts_of
from becki_core.model.secrets import blank_secrets
from becki_core.model.skills import Skill


def add_skills(api: Api, given: str, vault: str | None = None, only: Collection[str] = ()) -> Json:
    """One that is refused is among the `problems`, and keeps none of the others out."""
    found, source = _chosen(find_skills(given), only), source_of(given)
    added, problems = [], []
    for own in found:
        try:
            reply = _add(api, _sole(own, found), vault, source)
        except UnavailableError:
            raise
        except BeckiError as error:
            problems.append({"place": own.place, **error.to_json()})
        else:
            added.append(reply | ({"left_out": own.left_out} if own.left_out else {}))
    return {"skills": added} | ({"problems": problems} if problems else {})


def _chosen(found: list[Found], only: Collection[str]) -> list[Found]:
    """A repository may hold the same skill once for each tool."""
    names = sorted({own.name for own in found})
    if missing := sorted(set(only).difference(names)):
        raise NotFoundError(
            f"There is no skill `{missing[0][:64]}` there.", f"Use one of: {', '.join(names)}."
        )
    return [
        own
        for number, own in enumerate(found)
        if (not only or own.name in only)
        and not any(own.outcome == earlier.outcome for earlier in found[:number])
    ]


def _sole(own: Found, found: list[Found]) -> Skill:
    if isinstance(own.outcome, BeckiError):
        raise own.outcome
    for other in found:
        if other is not own and other.name == own.name and isinstance(other.outcome, Skill):
            raise ConflictError(
                f"{other.place} is another skill named `{own.name}`.",
                "Add the folder of the one that you mean.",
            )
    return own.outcome


def _add(api: Api, skill: Skill, vault: str | None, source: str | None) -> Json:
    if reason := api.known_rules().refuses(texts_of(skill), ()):
        raise ConflictError(reason, "Word it another way, or remove the rule.")
    public = source and blank_secrets(source)
    reply = ask_server(api, "add", files=pack_files(skill), vault=vault, source=public)
    if not source:
        # The user's own files. What was fetched, they have not seen yet.
        keep_accepted(api.home, skill, reply["vault"])
    kept = accepted_skills(api.home).get(skill.name) if source else None
    return reply | {"accepted": not source or bool(kept and kept.digest == digest_of(skill))}
