"""How the user's machine fills the vault: projects and their sources."""

from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime
from typing import NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.activity import Deed
from becki_core.model.errors import ForbiddenError, InvalidInputError
from becki_core.model.kinds import SPOKEN_KINDS, SourceKind
from becki_core.model.limits import TURN_SECONDS
from becki_core.model.projects import ProjectIdentity
from becki_core.model.sources import Source, screen_source
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.extraction.note_entries import read_notes
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.capturing.moved_turns import sort_out
from becki_server.operations.keeping.moving_projects import move_first, still_to_arrive
from becki_server.operations.operation import Operation, Place, admit
from becki_server.vault.activity import Trace
from becki_server.vault.idempotency import Outcome
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.storing import store_sources
from becki_server.vault.known_projects import note_folder
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.moving.departures import less_forgotten
from becki_server.vault.projects import ensure_project, find_project
from becki_server.vault.sources import by_alias, unknown_refs
from becki_server.vault.tombstones import Tombstones


class ProjectArguments(Arguments):
    name: Name = Field(min_length=1)
    remote: Name = Field("", description="The repository's remote, without scheme or credentials.")
    root: Name = Field("", description="The hash of the repository's first commit.")
    folder: Name = Field("", description="Its absolute path, which routing rules may name.")
    create: bool = Field(True, description="False only finds it, by its name.")
    routed_only: bool = Field(
        False, description="Refuse another vault than the personal one, unless a rule names it."
    )
    vault: Name = ""


class ProjectReply(TypedDict):
    project: str
    # Where its memory goes, unless that is the personal vault.
    vault: NotRequired[str]


def register_project(call: Call, arguments: ProjectArguments) -> ProjectReply:
    if not arguments.create:
        return _find_project(call, arguments.name)
    identity = ProjectIdentity(arguments.name, arguments.remote or None, arguments.root or None)
    # As if the caller worked in it, so that the routing rules see its keys and its folder.
    caller = replace(call.caller, project=identity, folder=arguments.folder or None)
    there = admit(call.services, caller, arguments, Scope.WRITE, Place.PROJECT, "projects")
    if there.reach.rules.stops(identity) and caller.personal in there.reach.vaults:
        there = there.at(caller.personal)
    is_unrouted = arguments.routed_only and not there.reach.routes_workplace_to(there.membership)
    is_elsewhere = not (there.membership.personal or there.is_chosen)
    if is_elsewhere and (is_unrouted or there.reach.keeps_workplace):
        raise ForbiddenError(
            "This token would send the project to a vault that no rule names for it.",
            "Route it there with `becki vaults route`, or use a token that is not limited.",
        )
    with there.write() as write:
        project = ensure_project(write, identity)
        if there.membership.personal:
            if caller.folder:
                note_folder(write, project.id, caller.folder)
            return ProjectReply(project=project.name)
    with _personal(call) as transaction:
        listed = None if there.is_chosen else find_project(transaction, identity)
    return ProjectReply(project=(listed or project).name, vault=there.membership.name)


def _find_project(call: Call, name: str) -> ProjectReply:
    parts = call.across(name)
    part = next((own for own in parts if own.has_project(name)), call)
    with part.read() as transaction:
        return ProjectReply(project=part.get_project(transaction, name).name)


class UnknownArguments(Arguments):
    project: Name = Field(min_length=1)
    kind: SourceKind
    refs: list[Name] = Field(max_length=10_000)
    merged: bool = Field(False, description="Also those that are stored as a branch's.")
    vault: Name = ""


class UnknownReply(TypedDict):
    refs: list[str]


def find_unknown(call: Call, arguments: UnknownArguments) -> UnknownReply:
    kind = arguments.kind
    spared = still_to_arrive(call, arguments.project, kind, arguments.refs)
    with call.read() as transaction:
        project = call.get_project(transaction, arguments.project)
        refs = unknown_refs(transaction, project.id, kind, arguments.refs, merged=arguments.merged)
    if not call.membership.personal:
        with _personal(call) as personal:
            spared |= Tombstones(personal).buried_refs(kind, refs)
    return UnknownReply(refs=[ref for ref in refs if ref not in spared])


def _personal(call: Call) -> AbstractContextManager[VaultTransaction]:
    return call.services.database.vault(call.caller.personal.vault, whole=True)


class SourcesArguments(Arguments):
    project: Name = Field(min_length=1)
    sources: list[Source] = Field(max_length=1_000)
    vault: Name = ""


class SourcesReply(TypedDict):
    # How many were new, and how many a rule kept out.
    stored: int
    ignored: NotRequired[int]


def store(call: Call, arguments: SourcesArguments) -> SourcesReply:
    screened = [screen_source(_checked(call, source)) for source in arguments.sources]
    found = sort_out(call, arguments.project, screened)
    for vault, moved in found.elsewhere.items():
        _store(call.at(vault), arguments.project, moved)
    return _store(call, arguments.project, found.personal)


def _store(call: Call, name: str, screened: list[Source]) -> SourcesReply:
    move_first(call, name, screened)
    if not call.membership.personal:
        with _personal(call) as personal:
            screened = less_forgotten(personal, screened)

    def act(write: VaultWrite) -> Outcome:
        if call.refusal(write, name):
            return {"stored": 0, "ignored": len(screened)}
        admitted = screened
        for rules in call.rules(write):
            admitted = [own for source in admitted if (own := rules.admit(source))]
        project = call.project_to_write(write, name)
        assert project
        for kind in {own.kind for own in admitted}.intersection(SPOKEN_KINDS):
            revised = by_alias(write, project, kind, (own.ref for own in admitted))
            call.require_own_sources(write, revised.values())
        batch = Batch(write, project, call.author)
        store_sources(batch, admitted)
        read_notes(write, batch.touched, call.caller.user.zone)
        if batch.new_sources:
            call.trace(Trace(Deed.CAPTURED, sources=batch.new_sources))
        ignored = len(screened) - len(admitted)
        return {"stored": len(batch.new_sources), **({"ignored": ignored} if ignored else {})}

    with call.write() as write:
        return cast(SourcesReply, call.once(write, act))


def _place_of(kinds: list[SourceKind]) -> Place:
    """What the user said reaches a team only if they name its vault."""
    return Place.PERSONAL if any(kind in SPOKEN_KINDS for kind in kinds) else Place.CAPTURE


def _checked(call: Call, source: Source) -> Source:
    def in_utc(moment: datetime) -> datetime:
        if not 1900 <= moment.year < 3000:
            raise _impossible()
        return moment.replace(tzinfo=moment.tzinfo or call.caller.user.zone).astimezone(UTC)

    if not source.ref.strip() or not 0 <= source.first_position < 10**9:
        raise _impossible()
    if not all(0 <= (own.seconds or 0) <= TURN_SECONDS for own in source.passages):
        raise _impossible()
    return replace(
        source,
        occurred_at=in_utc(source.occurred_at),
        modified_at=source.modified_at and in_utc(source.modified_at),
        passages=[
            replace(own, occurred_at=in_utc(own.occurred_at)) if own.occurred_at else own
            for own in source.passages
        ],
    )


def _impossible() -> InvalidInputError:
    return InvalidInputError(
        "A source has no `ref`, or an impossible `first_position`, `seconds` or time.",
        "Correct it, and send the batch again.",
    )


REGISTER_PROJECT = Operation(
    name="projects",
    title="Register a project",
    description="Find a repository's project by its keys, or make one. Returns its name.",
    arguments=ProjectArguments,
    reply=ProjectReply,
    scope=Scope.WRITE,
    perform=register_project,
    place=Place.DEFAULT,
)

FIND_UNKNOWN = Operation(
    name="sources/unknown",
    title="Find what is not stored yet",
    description="Of these refs, those that are neither stored whole nor forgotten.",
    arguments=UnknownArguments,
    reply=UnknownReply,
    scope=Scope.READ,
    perform=find_unknown,
    place=lambda arguments: _place_of([arguments.kind]),
)

STORE_SOURCES = Operation(
    name="sources",
    title="Store sources",
    description=(
        "Store sources with their secrets blanked. They are findable by their words when the"
        " reply comes; embedding and extraction follow. Sending one again changes nothing;"
        " a new version replaces the old."
    ),
    arguments=SourcesArguments,
    reply=SourcesReply,
    scope=Scope.WRITE,
    perform=store,
    place=lambda arguments: _place_of([own.kind for own in arguments.sources]),
)
