"""Moving a vault: its export, and the import of one."""

from collections.abc import Callable, Generator
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from becki_core.model.arguments import screen_arguments
from becki_core.model.errors import (
    BeckiError,
    ConflictError,
    ForbiddenError,
    InvalidInputError,
    TooLargeError,
)
from becki_core.model.exports import (
    ALREADY_THERE,
    BATCH_RECORDS,
    FORMAT_VERSION,
    LEFT_OUT,
    Section,
    from_newer_becki,
)
from becki_core.model.headers import SEALS
from becki_core.model.kinds import SourceKind
from becki_server.accounts.caller import Caller, Scope
from becki_server.operations.arguments import Name, Scoped, listed, one_of, quoted
from becki_server.operations.call import Call, Services
from becki_server.operations.operation import Operation, Place, admit
from becki_server.vault.exporting import export_chunks
from becki_server.vault.importing import history, records
from becki_server.vault.importing.batch import STORED, Batch
from becki_server.vault.importing.entries import import_entries
from becki_server.vault.importing.projects import import_projects, import_rules
from becki_server.vault.importing.skills import import_skills
from becki_server.vault.importing.sources import import_passages, import_sources
from becki_server.vault.indexes import digest_unembedded

_IMPORTERS: dict[Section, tuple[TypeAdapter[Any], Callable[[Batch, Any], None]]] = {
    Section.PROJECTS: (TypeAdapter(records.ProjectRecord), import_projects),
    Section.SOURCES: (TypeAdapter(records.SourceRecord), import_sources),
    Section.PASSAGES: (TypeAdapter(records.PassageRecord), import_passages),
    Section.ENTRIES: (TypeAdapter(records.EntryRecord), import_entries),
    Section.EARLIER_WORDINGS: (TypeAdapter(records.WordingRecord), history.import_wordings),
    Section.LINKS: (TypeAdapter(records.LinkRecord), history.import_links),
    Section.PROPOSALS: (TypeAdapter(records.ProposalRecord), history.import_proposals),
    Section.RULES: (TypeAdapter(records.RuleRecord), import_rules),
    Section.SKILLS: (TypeAdapter(records.SkillRecord), import_skills),
    Section.MERGED_IDS: (TypeAdapter(records.MergedRecord), history.import_merged_ids),
    Section.FORGOTTEN_IDS: (TypeAdapter(records.AnyId), history.import_forgotten_ids),
    Section.FORGET_KEYS: (TypeAdapter(records.ForgetKey), history.import_forget_keys),
    Section.FORGET_HASHES: (TypeAdapter(records.ForgetHash), history.import_forget_hashes),
}

_NAMING = ("id", "entry", "name")


class ExportArguments(Scoped):
    without: Annotated[
        list[Annotated[SourceKind, one_of("kind of source", tuple(SourceKind))]], listed
    ] = Field(
        default_factory=list,
        description="Kinds of source to leave out, with all that was inferred from them.",
    )


def export_vault(services: Services, caller: Caller, given: object) -> Generator[bytes]:
    """Refuses at once. From its first chunk until it ends or is closed, it holds a connection."""
    caller.require(Scope.ADMIN)
    arguments = ExportArguments.parse(given)
    screen_arguments(arguments.model_dump(mode="json"))
    call = admit(services, caller, arguments, Scope.ADMIN, Place.DEFAULT, "export")
    with call.read() as transaction:
        if transaction.has_veil:
            raise ForbiddenError(
                "Part of this vault lies on the other side of a seal.",
                f"Export it with `becki export`, or send `{SEALS}: open`.",
            )
        project = call.named_project(transaction, arguments.project)

    def chunks() -> Generator[bytes]:
        with services.database.vault(call.membership.vault, snapshot=True) as snapshot:
            yield from export_chunks(snapshot, project, arguments.without)

    return chunks()


class ImportArguments(Scoped):
    version: int = Field(ge=1, description="The export's.")
    section: Section = Section.ENTRIES
    records: list[Any] = Field(default_factory=list, max_length=BATCH_RECORDS)
    last: bool = Field(False, description="The export ends here, so its passages can be read.")
    project: Name = Field("", description="Put everything in this project.")


class ImportReply(TypedDict):
    stored: int
    already_there: int
    left_out: int


def import_batch(call: Call, arguments: ImportArguments) -> ImportReply:
    if arguments.version > FORMAT_VERSION or arguments.section not in _IMPORTERS:
        raise from_newer_becki("The export")
    shape, store = _IMPORTERS[arguments.section]
    screened = [_screened(arguments.section, shape, record) for record in arguments.records]
    with call.write() as write:
        batch = Batch(write, call.author, call.membership.personal, arguments.project)
        if batch.rules.paused:
            raise ConflictError("Becki is paused.", "Run `becki resume`, and import again.")
        if screened:
            store(batch, screened)
        kept = [own.id for own in screened if getattr(own, "kept_personal", False)]
        # A write that names the personal vault marks all that it stores.
        if kept and not call.is_chosen:
            history.import_kept_personal(batch, kept)
        if arguments.last:
            digest_unembedded(write)
    counts = batch.counts
    return ImportReply(
        stored=counts[STORED], already_there=counts[ALREADY_THERE], left_out=counts[LEFT_OUT]
    )


def _screened(section: Section, shape: TypeAdapter[Any], record: object) -> Any:
    try:
        return shape.validate_python(record)
    except TooLargeError as error:
        failure: type[BeckiError] = TooLargeError
        problem = error.cause
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(map(str, first["loc"]))
        reason = first["msg"].removeprefix("Value error, ")
        failure = TooLargeError if first["type"] == "too_long" else InvalidInputError
        problem = f"{quoted(field, '`')}: {reason}." if field else f"{reason}."
    name = isinstance(record, dict) and next(filter(None, map(record.get, _NAMING)), None)
    which = f"The record {quoted(str(name))}" if name else "A record"
    raise failure(
        f"{which} in `{section}` cannot be imported: {problem}",
        "Correct or remove it, and import again; what came before it is not stored twice.",
    )


IMPORT = Operation(
    name="import",
    title="Import",
    description=(
        "Store the next records of an export, with their secrets blanked. Send its sections in"
        " order, then `last`. What the vault already has, or has forgotten, stays as it is, so"
        " sending a batch again changes nothing."
    ),
    arguments=ImportArguments,
    reply=ImportReply,
    scope=Scope.ADMIN,
    perform=import_batch,
    place=Place.DEFAULT,
)
