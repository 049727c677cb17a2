"""The records of an export as they may be stored: well formed, within limits, without secrets."""

from datetime import UTC, date, datetime
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError, SecretRefusedError
from becki_core.model.kinds import PASSAGE_KINDS, Kind, SourceKind, Status
from becki_core.model.own_output import strip_own_output
from becki_core.model.own_skills import refuse_skill_secrets, unpack_skill
from becki_core.model.proposals import ProposalStatus, ProposalType
from becki_core.model.secrets import blank_secrets
from becki_core.model.skills import Skill
from becki_server.vault.sources import own_alias

_MOST_ALIASES = 10_000
_YEARS = range(1899, 3001)


def _screened(limit: int) -> AfterValidator:
    def screen(text: str, info: ValidationInfo) -> str:
        limits.require_length(info.field_name or "text", text, limit)
        # A mark may be longer than the secret that it stands for.
        return blank_secrets(text)[:limit]

    return AfterValidator(screen)


def _usable(day: date) -> date:
    if day.year not in _YEARS:
        raise ValueError("the year is out of range")
    return day.astimezone(UTC) if isinstance(day, datetime) else day


def _not_passage(kind: Kind) -> Kind:
    if kind in PASSAGE_KINDS:
        raise ValueError("a passage is not an entry")
    return kind


def _id(prefixes: str) -> Any:
    return Field(pattern=f"^[{prefixes}]_[0-9a-z]{{1,32}}$")


AnyId = Annotated[str, _id("jspe")]
ForgetKey = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
ForgetHash = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]

_ProjectId = Annotated[str, _id("j")]
_SourceId = Annotated[str, _id("s")]
_PassageId = Annotated[str, _id("p")]
_EntryId = Annotated[str, _id("e")]
_RowId = Annotated[str, _id("pe")]
_Name = Annotated[str, _screened(limits.NAME_CHARACTERS)]
_Key = Annotated[str, Field(pattern=r"\S"), _screened(limits.NAME_CHARACTERS)]
_Prose = Annotated[str, _screened(limits.ENTRY_CHARACTERS)]
_Labels = Annotated[list[_Name], Field(default_factory=list, max_length=limits.LABELS_PER_ROW)]
_Aliases = Annotated[list[_Key], Field(default_factory=list, max_length=_MOST_ALIASES)]
_Moment = Annotated[AwareDatetime, AfterValidator(_usable)]
_Position = Annotated[int, Field(ge=0, le=10**9)]
_Version = Annotated[int, Field(ge=1, le=10**9)]
_EntryKind = Annotated[Kind, AfterValidator(_not_passage)]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ProjectRecord(_Record):
    id: _ProjectId
    name: _Key
    created_at: _Moment
    names: _Aliases
    remotes: _Aliases
    roots: _Aliases


class SourceRecord(_Record):
    id: _SourceId
    project: _ProjectId
    kind: SourceKind
    ref: _Key
    aliases: _Aliases
    title: _Name | None = None
    author: _Name | None = None
    author_email: _Name | None = None
    occurred_at: _Moment
    stored_at: _Moment
    next_position: _Position
    complete: bool = False
    modified_at: _Moment | None = None
    lineage: Annotated[str, Field(pattern="^[0-9a-f]{32}$")] | None = None
    branch: _Name | None = None
    folder: _Name | None = None
    digest: _Name | None = None
    followed: bool = False
    kept_personal: bool = False

    @property
    def refs(self) -> list[str]:
        return [own_alias(self.folder, self.ref), *self.aliases]


class Origin(_Record):
    # An imported row is the importer's, or anyone could write as another user. Only a page, or
    # a row of a team's vault, keeps this name, and marks it.
    user: _Name | None = None
    agent: _Name | None = None


class RowRecord(_Record):
    paths: _Labels
    version: _Version = 1
    occurred_at: _Moment
    stored_at: _Moment
    origin: Origin = Origin()


class PassageRecord(RowRecord):
    id: _PassageId
    source: _SourceId
    position: _Position
    ref: _Name | None = None
    title: _Name | None = None
    speaker: _Name | None = None
    seconds: Annotated[float, Field(ge=0, le=limits.TURN_SECONDS)] | None = None
    tags: _Labels
    links: _Labels
    names: _Labels
    content: Annotated[_Prose, AfterValidator(strip_own_output)]


class _Wording(_Record):
    kind: _EntryKind
    content: Annotated[str, _screened(limits.PAGE_CHARACTERS), AfterValidator(strip_own_output)]
    why: Annotated[_Prose, AfterValidator(strip_own_output)] | None = None
    owner: _Name | None = None
    due: Annotated[date, AfterValidator(_usable)] | None = None

    @model_validator(mode="after")
    def _require_size_of_its_kind(self) -> Self:
        if self.kind != Kind.PAGE:
            limits.require_length("content", self.content, limits.ENTRY_CHARACTERS)
        return self


class WordingRecord(_Wording):
    entry: _EntryId
    version: _Version
    replaced_at: _Moment
    # Of a page.
    occurred_at: _Moment | None = None
    origin: Origin = Origin()
    cites: Annotated[list[_RowId], Field(max_length=_MOST_ALIASES)] | None = None


class EntryRecord(RowRecord, _Wording):
    id: _EntryId
    status: Status
    project: _ProjectId | None = None
    title: _Name | None = None
    to: _Name | None = None
    tags: _Labels
    pinned: bool = False
    kept_personal: bool = False
    expires_at: _Moment | None = None
    note: _Prose | None = None
    superseded_by: _EntryId | None = None
    passage: _PassageId | None = None
    quote: _Prose | None = None
    inferred: bool = False
    extractor: _Name | None = None
    # The kind that it had before a correction, by which a second reading recognises it.
    inferred_as: _EntryKind | None = None

    @model_validator(mode="after")
    def _require_sense(self) -> Self:
        if self.inferred and self.kind == Kind.PREFERENCE:
            raise ValueError("a preference cannot be inferred")
        if bool(self.passage) != bool(self.quote) or (self.inferred and not self.passage):
            raise ValueError("an inferred entry needs both its `passage` and its `quote`")
        if self.superseded_by and self.status != Status.SUPERSEDED:
            raise ValueError("only a superseded entry can have `superseded_by`")
        return self


class LinkRecord(_Record):
    row: _RowId
    target: _RowId
    # Of the page that cites the target.
    version: _Version | None = None


class ProposalRecord(_Record):
    id: Annotated[str, _id("r")]
    older: _EntryId
    newer: _RowId
    type: ProposalType
    status: ProposalStatus
    likelihood: Annotated[int, Field(ge=0, le=1_000)]
    reason: _Name = ""
    created_at: _Moment
    decided_at: _Moment | None = None


class RuleRecord(_Record):
    kind: Literal["path", "pattern", "project", "mapping", "keep"]
    value: _Key
    project: _ProjectId | None = None

    @model_validator(mode="after")
    def _require_project(self) -> Self:
        if bool(self.project) != (self.kind in ("project", "mapping")):
            raise ValueError("a `project` or `mapping` rule names a project, and no other does")
        return self


class SkillRecord(_Record):
    name: _Key
    version: _Version = 1
    stored_at: _Moment
    source: _Name | None = None
    files: list[Any]

    @cached_property
    def skill(self) -> Skill:
        return unpack_skill(self.files)

    @model_validator(mode="after")
    def _require_a_skill(self) -> Self:
        try:
            refuse_skill_secrets(self.skill)
        except (InvalidInputError, SecretRefusedError) as error:
            raise ValueError(error.cause.removesuffix(".")) from None
        if self.skill.name != self.name:
            raise ValueError("its SKILL.md gives it another name")
        return self


class MergedRecord(_Record):
    id: AnyId
    into: AnyId

    @model_validator(mode="after")
    def _require_one_sort(self) -> Self:
        if self.id[0] != self.into[0]:
            raise ValueError("the two ids are not of one sort")
        return self
