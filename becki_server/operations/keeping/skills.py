"""The user's and their teams' skills. Whether one is installed, each machine decides for itself."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import Field, TypeAdapter, WithJsonSchema
from typing_extensions import TypedDict

from becki_core.model.errors import ConflictError, ForbiddenError, NotFoundError
from becki_core.model.own_skills import (
    digest_of,
    refuse_skill_secrets,
    require_own_name,
    texts_of,
    unpack_skill,
)
from becki_core.model.times import timestamp
from becki_server.accounts.caller import Role, Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, Name, quoted
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.skills import (
    Version,
    delete_skill,
    latest_versions,
    store_version,
    versions_of,
)

_RIGHTS = "The token needs the `admin` scope too, which no connector has."


class SkillVersion(TypedDict):
    version: int
    digest: str
    user: str
    stored_at: str
    source: NotRequired[str]


class SkillSummary(SkillVersion):
    name: str
    vault: str
    description: str
    # Its vault is, so it is installed nowhere.
    sealed: NotRequired[bool]


class SkillList(TypedDict):
    skills: list[SkillSummary]


class InVault(Arguments):
    vault: Name = Field("", description="If not personal.")


def list_skills(call: Call, _: InVault) -> SkillList:
    found: list[SkillSummary] = []
    for part in call.across():
        with part.read() as transaction:
            found += (_summary(part, own) for own in latest_versions(transaction))
    return SkillList(skills=found)


class NamedSkill(InVault):
    name: Name = Field(min_length=1)


class SkillFile(TypedDict):
    path: str
    base64: str
    executable: NotRequired[bool]


class WholeSkill(SkillSummary):
    files: list[SkillFile]
    # The earlier versions, the latest first.
    history: list[SkillVersion]


def read_skill(call: Call, arguments: NamedSkill) -> WholeSkill:
    with call.read() as transaction:
        latest, *earlier = _versions(call, transaction, arguments.name)
    return {**_summary(call, latest), "files": latest.files, "history": [*map(_version, earlier)]}


class AddArguments(InVault):
    # Excluded from the screen of arguments, which would read the base64. They are screened decoded.
    files: list[Annotated[Any, WithJsonSchema(TypeAdapter(SkillFile).json_schema())]] = Field(
        exclude=True, description="Each has `path`, its content as `base64`, and `executable?`."
    )
    source: Name = Field("", description="The repository that it was fetched from.")


class Added(SkillSummary):
    status: Literal["stored", "updated", "unchanged"]


def add_skill(call: Call, arguments: AddArguments) -> Added:
    call.caller.require(Scope.ADMIN)
    call.membership.require(Scope.WRITE)
    if call.membership.sealed or call.reach.inside:
        raise ConflictError(
            "A skill is installed for every project, so none can come from behind a seal.",
            "Keep it in the project's repository instead, such as in .claude/skills.",
        )
    skill = unpack_skill(arguments.files)
    require_own_name(skill.name)
    refuse_skill_secrets(skill)
    with call.write() as write:
        call.require_wording(write, *texts_of(skill))
        earlier = versions_of(write, skill.name)
        if earlier and earlier[0].digest == digest_of(skill):
            return {**_summary(call, earlier[0]), "status": "unchanged"}
        version = earlier[0].version + 1 if earlier else 1
        store_version(write, skill, version, call.author, arguments.source or None)
        stored = _summary(call, versions_of(write, skill.name)[0])
    return {**stored, "status": "updated" if earlier else "stored"}


class RemovedSkill(TypedDict):
    name: str
    vault: str


def remove_skill(call: Call, arguments: NamedSkill) -> RemovedSkill:
    call.caller.require(Scope.ADMIN)

    def act(write: VaultWrite) -> Outcome:
        with write.veiled():
            versions = _versions(call, write, arguments.name)
        others = [own.user_login for own in versions if own.user_id != call.caller.user.id]
        if others and call.membership.role != Role.OWNER:
            raise ForbiddenError(
                f"{others[0]} has written a version of `{arguments.name}`.",
                "Ask an owner of the vault to remove it.",
            )
        delete_skill(write, arguments.name)
        return {}

    with call.write() as write:
        call.once(write, act)
    return RemovedSkill(name=arguments.name, vault=call.membership.name)


def _versions(call: Call, transaction: VaultTransaction, name: str) -> Sequence[Version]:
    if found := versions_of(transaction, name):
        return found
    raise NotFoundError(
        f'The vault "{call.membership.name}" has no skill {quoted(name, "`")}.',
        "`becki skills` lists each with its vault. Name that, unless it is the personal one.",
    )


def _version(found: Version) -> SkillVersion:
    version = SkillVersion(
        version=found.version,
        digest=found.digest,
        user=found.user_login,
        stored_at=timestamp(found.stored_at),
    )
    if found.source:
        version["source"] = found.source
    return version


def _summary(call: Call, found: Version) -> SkillSummary:
    about = {"name": found.name, "vault": call.membership.name, "description": found.description}
    sealed = {"sealed": True} if call.membership.sealed else {}
    return cast(SkillSummary, {**about, **_version(found), **sealed})


LIST_SKILLS = Operation(
    name="skills/list",
    title="List the skills",
    description="The latest version of each skill, in every vault that you see.",
    arguments=InVault,
    reply=SkillList,
    scope=Scope.READ,
    perform=list_skills,
    place=Place.DEFAULT,
)

READ_SKILL = Operation(
    name="skills/read",
    title="Read a skill",
    description="Its files, and who stored each version and when.",
    arguments=NamedSkill,
    reply=WholeSkill,
    scope=Scope.READ,
    perform=read_skill,
    place=Place.DEFAULT,
)

ADD_SKILL = Operation(
    name="skills/add",
    title="Add or update a skill",
    description=f"It is stored under the name in its SKILL.md. {_RIGHTS}",
    arguments=AddArguments,
    reply=Added,
    scope=Scope.WRITE,
    perform=add_skill,
    place=Place.DEFAULT,
)

REMOVE_SKILL = Operation(
    name="skills/remove",
    title="Remove a skill",
    description=f"With all its versions. Only an owner may, if others wrote any. {_RIGHTS}",
    arguments=NamedSkill,
    reply=RemovedSkill,
    scope=Scope.WRITE,
    perform=remove_skill,
    place=Place.DEFAULT,
    destructive=True,
)
