"""A short answer, written by the optional LLM from rows that a search returned."""

import re
from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.secrets import blank_secrets
from becki_core.model.terms import query_terms
from becki_server.accounts.caller import Scope
from becki_server.language.endpoint import EndpointError
from becki_server.language.llm import Shape
from becki_server.operations.arguments import Arguments, Name, Query, RowIds
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.snippets import snippet
from becki_server.vault.consulting import Consultant, Purpose, RestingError, sendable
from becki_server.vault.rows import StoredRow, get_row, without_empty

_TASK = """\
Answer the question from these rows of a person's memory, and from nothing else, in at most three
plain sentences. A `superseded` row is no longer true. `rows` lists the numbers of the rows that
the answer rests on. If they do not answer the question, leave `answer` and `rows` empty."""

_ROWS_SHOWN = 8
_ROW_CHARACTERS = 700
_QUESTION_CHARACTERS = 1_000
_ANSWER_CHARACTERS = 1_200
_ANY_ID = re.compile(r"\b[epsr]_[0-9a-z]{13}\b")


class AnswerArguments(Arguments):
    query: Query
    row_ids: RowIds = Field(description="What `becki_context` returned for it, best first.")
    vault: Name = ""


class WrittenAnswer(TypedDict):
    text: str
    cites: list[str]
    model: str


class AnswerReply(TypedDict):
    answer: NotRequired[WrittenAnswer]
    # Why the LLM, which is on, could not be asked.
    note: NotRequired[str]


class _Draft(Shape):
    answer: str
    rows: list[int] = Field(json_schema_extra={"maxItems": _ROWS_SHOWN})


def answer(call: Call, arguments: AnswerArguments) -> AnswerReply:
    llm, question = call.services.models.llm, blank_secrets(arguments.query)[:_QUESTION_CHARACTERS]
    wanted, allowed = arguments.row_ids[:_ROWS_SHOWN], []
    for part, ids in call.by_holder(wanted):
        with part.read() as transaction:
            named = [get_row(transaction, row_id) for row_id in ids]
            if llm is None or any(
                own.ignores_text(arguments.query) for own in part.rules(transaction)
            ):
                return AnswerReply()
            allowed += sendable(transaction, named)
    numbered = dict(enumerate(sorted(allowed, key=lambda row: wanted.index(row.public_id)), 1))
    if llm is None or not numbered:
        return AnswerReply()
    terms = query_terms(question)
    data = {"question": question, "rows": [_shown(*own, terms) for own in numbered.items()]}
    try:
        draft = Consultant(call.services.database, llm).ask(
            call.membership.vault, Purpose.QUESTION, _TASK, data, _Draft
        )
    except (RestingError, EndpointError) as error:
        return AnswerReply(note=f"No answer was written. {error.cause} {error.next_step}")
    text = " ".join(draft.answer.split())
    cites = [
        numbered[number].public_id for number in dict.fromkeys(draft.rows) if number in numbered
    ]
    # It was shown no id, so one in its text is made up, or was planted in a row.
    if not (cites and 0 < len(text) <= _ANSWER_CHARACTERS) or _ANY_ID.search(text):
        return AnswerReply()
    written = WrittenAnswer(text=blank_secrets(text), cites=cites, model=llm.endpoint.model)
    return AnswerReply(answer=written)


def _shown(number: int, row: StoredRow, terms: list[str]) -> dict[str, object]:
    return without_empty(
        row=number,
        kind=row.source_kind if row.is_passage else row.kind,
        status=row.status,
        date=row.occurred_at.date().isoformat(),
        by=row.speaker or row.source_author,
        owner=row.owner,
        due=row.due and row.due.isoformat(),
        text=snippet(row.text, terms, _ROW_CHARACTERS),
    )


ANSWER = Operation(
    name="answer",
    title="Write an answer",
    description="A short answer from these rows that cites them, if the server has an LLM.",
    arguments=AnswerArguments,
    reply=AnswerReply,
    scope=Scope.READ,
    perform=answer,
)
