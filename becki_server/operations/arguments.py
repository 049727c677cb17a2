"""Reading a caller's arguments: lenient about their form, strict about their meaning."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, ClassVar, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    ValidationError,
    ValidationInfo,
)

from becki_core.model import limits
from becki_core.model.errors import BeckiError, InvalidInputError, TooLargeError
from becki_core.model.kinds import Kind
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import clean_json
from becki_server.language.dates import parse_due

_YEARS = range(1900, 3000)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)
    meant_when_empty: ClassVar[tuple[str, ...]] = ("content", "query", "name", "row_id")
    # Only compared, and so not refused for a secret.
    never_kept: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def parse(cls, given: object) -> Self:
        if not isinstance(given, dict):
            raise InvalidInputError("The arguments are not a JSON object.", "Send one: {...}.")
        # Clients fill unused arguments with null or with nothing.
        used = {
            name: value
            for name, value in given.items()
            if value is not None and (value != "" or name in cls.meant_when_empty)
        }
        try:
            return cls.model_validate(used)
        except ValidationError as error:
            raise cls._explain(error) from None

    @classmethod
    def flat_schema(cls) -> dict[str, Any]:
        return flat_schema(cls)

    @classmethod
    def _explain(cls, error: ValidationError) -> BeckiError:
        problems = error.errors(include_input=False)
        problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
        name = quoted(".".join(str(part) for part in problem["loc"]), "`")
        match problem["type"]:
            case "extra_forbidden":
                known = ", ".join(cls.model_fields)
                return InvalidInputError(f"There is no argument {name}.", f"Use only: {known}.")
            case "missing":
                return InvalidInputError(f"{name} is missing.", "Add it.")
            case "string_too_short" | "too_short":
                return InvalidInputError(f"{name} is empty.", "Give it a value.")
            case "less_than_equal" | "too_long":
                most = problem["ctx"].get("le") or problem["ctx"]["max_length"]
                return TooLargeError(f"{name} is over the limit of {most:,}.", "Ask for less.")
            case "greater_than_equal":
                least = problem["ctx"]["ge"]
                return InvalidInputError(f"{name} is too small.", f"Make it at least {least}.")
            case _:
                return InvalidInputError(f"{name} is not valid. {problem['msg']}.", "Correct it.")


def flat_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Its JSON Schema with no `$ref` and no `anyOf`, each of which some client rejects."""
    schema = model.model_json_schema()
    return _flatten(schema, schema.pop("$defs", {}))


def _flatten(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    flat = {key: value for key, value in schema.items() if key != "title"}
    if reference := flat.pop("$ref", None):
        flat = _flatten(definitions[reference.rpartition("/")[2]], definitions) | flat
    if choices := flat.pop("anyOf", None):
        (only,) = (choice for choice in choices if choice != {"type": "null"})
        flat = _flatten(only, definitions) | flat
    if "items" in flat:
        flat["items"] = _flatten(flat["items"], definitions)
    if "properties" in flat:
        fields = flat["properties"].items()
        flat["properties"] = {name: _flatten(field, definitions) for name, field in fields}
    if not flat.get("default"):
        flat.pop("default", None)
    return flat


def quoted(value: str, mark: str = '"') -> str:
    """A caller's value as an error may repeat it."""
    safe = blank_secrets(value[:2_000])
    return f"{mark}{safe[:60]}{'…' if len(safe) > 60 else ''}{mark}"


@dataclass(frozen=True)
class _AtMost(AfterValidator):
    limit: int

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(schema) | {"maxLength": self.limit}


def at_most(limit: int) -> AfterValidator:
    def check(text: str, info: ValidationInfo) -> str:
        limits.require_length(info.field_name or "text", text, limit)
        return text

    return _AtMost(check, limit)


def _as_list(value: object) -> object:
    """A list may arrive as a JSON string, or as a single value."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        try:
            value = clean_json(json.loads(value))
        except (ValueError, RecursionError):
            return [value]
    items = value if isinstance(value, list) else [value]
    return [item for item in items if item is not None and item != ""]


def _as_words(value: object) -> object:
    """Or with commas between its items, if they are of a sort that holds none."""
    items = _as_list(value)
    return (
        [word for word in map(str.strip, value.split(",")) if word]
        if isinstance(value, str) and items == [value]
        else items
    )


def _distinct(items: list[Any]) -> list[Any]:
    return list(dict.fromkeys(item for item in items if item))


def one_of(noun: str, choices: tuple[str, ...]) -> BeforeValidator:
    """In any case, with a hyphen or a space, singular or plural."""

    def choose(value: object) -> str:
        word = re.sub(r"[\s-]+", "_", str(value).strip().casefold())
        for candidate in (word, word.removesuffix("s")):
            if candidate in choices:
                return candidate
        raise InvalidInputError(
            f"{quoted(str(value))} is not a {noun}.", f"Use one of: {', '.join(choices)}."
        )

    return BeforeValidator(choose)


def _relative_path(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./").rstrip("/")


def _tag(tag: str) -> str:
    """One with a secret is left for the screen to refuse, as folding would disguise it."""
    return tag if blank_secrets(tag) != tag else tag.removeprefix("#").casefold()


def _tidied(tidy: Callable[[str], str]) -> AfterValidator:
    return AfterValidator(lambda items: _distinct([tidy(item) for item in items]))


listed = BeforeValidator(_as_words)

Name = Annotated[str, at_most(limits.NAME_CHARACTERS)]
Prose = Annotated[str, at_most(limits.ENTRY_CHARACTERS)]
Query = Annotated[str, Field(min_length=1), at_most(limits.QUERY_CHARACTERS)]
RowId = Annotated[str, Field(min_length=1), at_most(64)]
_Names = Annotated[list[Name], Field(max_length=limits.LABELS_PER_ROW)]
RowIds = Annotated[_Names, listed, AfterValidator(_distinct)]
Paths = Annotated[_Names, BeforeValidator(_as_list), _tidied(_relative_path)]
Tags = Annotated[_Names, listed, _tidied(_tag)]
# A commit's row is printed as "commit".
_passage_by_any_name = BeforeValidator(
    lambda kind: Kind.PASSAGE if kind in ("commit", "commits") else kind
)
Kinds = Annotated[list[Annotated[Kind, one_of("kind", tuple(Kind)), _passage_by_any_name]], listed]
Since = Annotated[Name, Field(description="ISO date or time.")]
Until = Annotated[Name, Field(description="ISO date (included) or time.")]


class Scoped(Arguments):
    project: Name = Field("", description="Usually left out.")
    vault: Name = Field("", description="If not personal.")


def read_time(name: str, text: str, zone: ZoneInfo, *, whole_day: bool = False) -> datetime | None:
    """An ISO date or time; one without an offset is the user's. `whole_day` gives a date's end."""
    if not text:
        return None
    try:
        if len(text) <= len("2026-03-02"):
            day = date.fromisoformat(text) + timedelta(days=whole_day)
            moment = datetime.combine(day, time(), zone)
        else:
            moment = datetime.fromisoformat(text.upper())
        if moment.year in _YEARS:
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise InvalidInputError(
        f"`{name}` is not a date that Becki can use: {quoted(text)}.",
        "Write it as 2026-03-02 or 2026-03-02T10:15:00Z.",
    )


def read_due(name: str, text: str, said_at: datetime) -> date | None:
    if not text:
        return None
    due = parse_due(text, said_at)
    if due and due.year in _YEARS:
        return due
    raise InvalidInputError(
        f"`{name}` is not a date that Becki can use: {quoted(text)}.",
        'Write it as 2026-03-02, or in words such as "Friday" or "next week".',
    )
