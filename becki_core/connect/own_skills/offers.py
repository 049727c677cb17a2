"""What the vaults offer, held against what this machine has accepted."""

from enum import StrEnum
from typing import NamedTuple

from becki_core.client.api import Api, Json
from becki_core.client.connection import PAST_SEALS
from becki_core.connect.machine import Machine
from becki_core.connect.own_skills.accepted import (
    Accepted,
    accepted_names,
    accepted_skills,
    drop_accepted,
    keep_accepted,
)
from becki_core.connect.skills import clear_unwanted, install_skills
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError, UnavailableError
from becki_core.model.own_skills import digest_of, require_own_name, unpack_skill
from becki_core.model.skills import Skill
from becki_core.model.text import normalise

_DESCRIBING = ("name", "vault", "description", "digest", "user", "stored_at")


class State(StrEnum):
    ACCEPTED = "accepted"
    NEW = "new"
    # The version that was accepted stays installed meanwhile.
    CHANGED = "changed"
    # Another vault's skill of this name is the accepted one.
    SHADOWED = "shadowed"
    SEALED = "sealed"
    # Accepted once, and in none of the user's vaults now.
    GONE = "gone"


WAITING = (State.NEW, State.CHANGED)


class Offer(NamedTuple):
    """A skill as it was fetched and checked. To accept it is to accept these very bytes."""

    skill: Skill
    # As the list has it, with its `history`.
    about: Json
    # The accepted version, if this is a change to it.
    before: Skill | None


def ask_server(api: Api, action: str, /, **arguments: object) -> Json:
    """Skills are installed for every folder, so the answer must not vary with this one."""
    path, is_list = f"/api/v1/skills/{action}", action == "list"
    return dict(api.connection.send("POST", path, arguments, PAST_SEALS, has_fallback=is_list).body)


def own_skills(api: Api) -> Json:
    """With a `problem` if the server cannot say: then those that were accepted are as they were."""
    accepted = accepted_skills(api.home)
    try:
        return {"own": _judge(_offered(api), accepted)}
    except BeckiError as error:
        return {"own": [*map(_describe, accepted.values())], "problem": error.to_json()}


def install_all(api: Api, *, force: bool = False) -> Json:
    """Becki's skills, and the accepted ones that a vault still offers. It accepts none."""
    accepted = accepted_skills(api.home)
    reply = own_skills(api)
    for kept in accepted.values():
        _follow(api, kept, reply["own"])
    return install_skills(Machine.here(api.connection.settings), force=force) | reply


def withdraw_sealed(api: Api) -> None:
    """A vault that is sealed later takes its skills back, without waiting for an install."""
    names = accepted_names(api.home)
    offered = _offered(api) if names else []
    if sealed := names.intersection(own["name"] for own in offered if own.get("sealed")):
        accepted = accepted_skills(api.home)
        judged = _judge(offered, accepted)
        stays = [_follow(api, accepted[name], judged) for name in sealed.intersection(accepted)]
        if not all(stays):
            clear_unwanted(Machine.here(api.connection.settings))


def offers_named(api: Api, name: str, vault: str | None = None) -> list[Json]:
    named = [own for own in _offered(api) if own["name"] == name]
    judged = [own for own in _judge(named, accepted_skills(api.home)) if own["state"] != State.GONE]
    if found := [own for own in judged if not vault or normalise(vault) == normalise(own["vault"])]:
        return found
    raise NotFoundError(
        f"{'That vault has no' if vault else 'No vault of yours has a'} skill of that name.",
        "`becki skills` lists them.",
    )


def fetch_offer(api: Api, listed: Json) -> Offer:
    reply = ask_server(api, "read", name=listed["name"], vault=listed["vault"])
    skill = unpack_skill(reply.get("files"))
    require_own_name(skill.name)
    history = reply.get("history")
    if skill.name != listed["name"] or not _is_summary(reply) or not isinstance(history, list):
        raise _not_as_expected()
    about = {key: value for key, value in reply.items() if key != "files"}
    about |= {"vault": listed["vault"], "digest": digest_of(skill)}
    kept = accepted_skills(api.home).get(skill.name)
    about["state"] = _state(about, kept, is_kept_offered=listed["state"] == State.SHADOWED)
    return Offer(skill, about, kept.skill if kept and about["state"] == State.CHANGED else None)


def accept_offer(api: Api, offer: Offer) -> None:
    if offer.about["state"] == State.SEALED:
        raise ConflictError(
            "Its vault is sealed, and a skill is installed for every project.",
            "Keep it in the project's repository instead, such as in .claude/skills.",
        )
    keep_accepted(api.home, offer.skill, offer.about["vault"])


def accept_digest(api: Api, name: str, digest: str, vault: str | None = None) -> Offer:
    for listed in offers_named(api, name, vault):
        offer = fetch_offer(api, listed)
        if offer.about["digest"] == digest.strip().lower():
            accept_offer(api, offer)
            return offer
    raise ConflictError(
        "That is not the skill's digest. It may have changed since it was shown.",
        f"Read it with `becki skills show {name}`, which ends with the digest.",
    )


def _follow(api: Api, kept: Accepted, judged: list[Json]) -> bool:
    """Whether it is still offered. Its vault may go by another name now."""
    named = [own for own in judged if own["name"] == kept.skill.name]
    vaults = [own["vault"] for own in named if own["state"] in (State.ACCEPTED, State.CHANGED)]
    if not vaults:
        drop_accepted(api.home, kept.skill.name)
    elif kept.vault not in vaults:
        keep_accepted(api.home, kept.skill, vaults[0])
    return bool(vaults)


def _offered(api: Api) -> list[Json]:
    if not (api.connection.login or api.home.token.exists()):
        # There is no vault yet, and none is made only to find it empty.
        return []
    listed = ask_server(api, "list").get("skills")
    if not isinstance(listed, list) or not all(map(_is_summary, listed)):
        raise _not_as_expected()
    return listed


def _judge(offered: list[Json], accepted: dict[str, Accepted]) -> list[Json]:
    still = {
        own["name"]
        for own in offered
        if _state(own, accepted.get(own["name"])) in (State.ACCEPTED, State.CHANGED)
    }
    judged = [
        own | {"state": _state(own, accepted.get(own["name"]), own["name"] in still)}
        for own in offered
    ]
    sealed = {(own["name"], own["vault"]) for own in offered if own.get("sealed")}
    return judged + [
        _describe(kept) | {"state": State.GONE}
        for name, kept in accepted.items()
        if name not in still and (name, kept.vault) not in sealed
    ]


def _state(offered: Json, kept: Accepted | None, is_kept_offered: bool = False) -> State:
    if offered.get("sealed"):
        return State.SEALED
    if kept and kept.digest == offered["digest"]:
        return State.ACCEPTED
    if kept and kept.vault == offered["vault"]:
        return State.CHANGED
    return State.SHADOWED if is_kept_offered else State.NEW


def _describe(kept: Accepted) -> Json:
    about = {"name": kept.skill.name, "vault": kept.vault, "description": kept.skill.description}
    return about | {"digest": kept.digest, "state": State.ACCEPTED}


def _is_summary(given: object) -> bool:
    return isinstance(given, dict) and all(isinstance(given.get(key), str) for key in _DESCRIBING)


def _not_as_expected() -> UnavailableError:
    return UnavailableError(
        "The server's answer about skills is not as Becki's is.", "Check its address and version."
    )
