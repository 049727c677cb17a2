"""becki_write_page, and reading a page by its title."""

from collections.abc import Sequence
from typing import NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model import limits
from becki_core.model.activity import Deed
from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from becki_core.model.kinds import Kind
from becki_core.model.own_output import strip_own_output
from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Name, RowIds, Scoped, quoted
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.vault.entries import Entry, index_meaning, store_stated
from becki_server.vault.idempotency import Outcome
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.linking import index_links, load_directory
from becki_server.vault.pages.writing import live_page, require_base, set_cites
from becki_server.vault.revisions import correct
from becki_server.vault.rows import StoredRow, get_row, load_rows
from becki_server.vault.wordings import as_written


class PageArguments(Scoped):
    meant_when_empty = ("title", "content")

    title: Name = Field(min_length=1)
    content: str = Field(min_length=1, description="Whole. Link as [[Title]].")
    base_version: int | None = Field(None, description="The `version` that you read.")
    cites: RowIds | None = Field(None, description="Row ids. Default: as before.")


class PageReply(TypedDict):
    row: Row
    note: NotRequired[str]


def write_page(call: Call, arguments: PageArguments) -> PageReply:
    limits.require_length("content", arguments.content, limits.PAGE_CHARACTERS)
    if not (content := strip_own_output(arguments.content)):
        raise InvalidInputError(
            "This is Becki's own output.", "Write the page in your own words, and cite the rows."
        )
    if elsewhere := call.held_elsewhere(arguments.cites or ()):
        raise ConflictError(
            f"{elsewhere[0]} is in another vault than this page.",
            "Leave it out of `cites`, or write the page in that `vault`.",
        )
    wanted = Entry(Kind.PAGE, content, call.caller.user.now(), " ".join(arguments.title.split()))

    def act(write: VaultWrite) -> Outcome:
        if reason := call.refusal(write, arguments.project, (arguments.content, wanted.title)):
            raise ConflictError(reason, "The page was not written. Tell the user.")
        cited = None if arguments.cites is None else [get_row(write, o) for o in arguments.cites]
        project = call.project_to_write(write, arguments.project)
        page = live_page(write, wanted, project)
        # Clients fill an unused number with 0.
        base_version = arguments.base_version or None
        if page is None and base_version and not arguments.project:
            page = live_page(write, wanted, None)
        if page:
            _rewrite(call, write, page, content, base_version, cited)
        elif base_version:
            raise NotFoundError(
                f"There is no live page {quoted(arguments.title)} here, so nothing was written.",
                "Give the `project` and `vault` of the page that you read. For a new page, leave"
                " `base_version` out.",
            )
        else:
            page = _create(call, write, wanted, project, cited or [])
        return {"row_id": page.public_id, "version": page.version + (page.content != content)}

    with call.write() as write:
        outcome = call.once(write, act)
        written = as_written(write, get_row(write, outcome["row_id"]), outcome["version"])
    reply = PageReply(row=abridge(written, LISTED_SIZE))
    if content != arguments.content:
        reply["note"] = "A part that is Becki's own output was left out."
    return reply


def _create(
    call: Call, write: VaultWrite, wanted: Entry, project: int | None, cited: Sequence[StoredRow]
) -> StoredRow:
    page, _ = store_stated(write, wanted, project, call.author)
    index_links(write, [page])
    index_meaning(write, page, None)
    set_cites(write, page, cited)
    call.did(Deed.STORED, page.public_id)
    return page


def _rewrite(
    call: Call,
    write: VaultWrite,
    page: StoredRow,
    content: str,
    base_version: int | None,
    cited: Sequence[StoredRow] | None,
) -> None:
    has_same_cites = cited is None or {row.public_id for row in cited} == set(page.cites)
    if content == page.content and has_same_cites:
        return
    require_base(page, base_version)
    correct(write, page, {"content": content}, call.author)
    if cited is not None:
        set_cites(write, page, cited)
    call.did(Deed.CHANGED, page.public_id)


def read_page(call: Call, title: str, project: str) -> StoredRow:
    """As a link from the caller's project would find it, in their own vault first."""
    found = []
    for part in call.across(project):
        with part.read() as transaction:
            here = part.named_project(transaction, project) or part.own_project(transaction)
            page = load_directory(transaction).titled(title, here)
            for row in load_rows(transaction, [cast(int, page.id)] if page else []):
                if not project or row.project in (here, None):
                    found.append(((not row.is_live, row.project != here), row))
    if not found:
        raise NotFoundError(
            f"There is no page {quoted(title)}.",
            "List the entries of the kind `page` for their titles, or write it.",
        )
    return min(found, key=lambda own: own[0])[1]


WRITE_PAGE = Operation(
    name="becki_write_page",
    title="Write a page",
    description=(
        "Keep one Markdown page per topic. Call it to keep a good answer, or when a page has"
        " `outdated_cites`. To change one, get it whole with becki_read(page=TITLE). On CONFLICT,"
        " merge into the text that it gives."
    ),
    arguments=PageArguments,
    reply=PageReply,
    scope=Scope.WRITE,
    perform=write_page,
)
