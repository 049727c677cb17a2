"""`becki review`: what may have been replaced, finished or said twice."""

from functools import partial
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.client.waiting import scan_for_proposals
from becki_core.model.errors import ConflictError, NotFoundError
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, inherited, report, wants_json
from becki_tui.commands.progress import showing_work
from becki_tui.phrases import plural
from becki_tui.printing.pages import page_findings
from becki_tui.printing.rows import show_heading, show_row
from becki_tui.printing.terminal import inert, one_line, out, show_cursor, show_error

app = typer.Typer(help="List and decide what may have been replaced, finished or said twice.")

_TOOL = "becki_review_proposals"
# After a long history there may be hundreds, and nobody reads those.
_SHOWN_TO_A_PERSON = 10
_MOST_LISTED = 200
_QUESTIONS = {
    "supersede": "Does the second replace the first?",
    "resolve": "Does the second finish the first?",
    "merge": "Do these say the same?",
}

ProposalIds = Annotated[
    list[str],
    typer.Argument(metavar="PROPOSAL_ID...", help="Proposals, as `becki review` lists them."),
]


@app.callback(invoke_without_command=True)
def list_proposals(
    context: typer.Context,
    scan: Annotated[bool, typer.Option("--scan", help="Run the nightly pass first.")] = False,
    background: Annotated[
        bool, typer.Option("--background", help="With --scan: do not wait for it.")
    ] = False,
    project: options.Project = None,
    vault: options.Vault = None,
    limit: options.Limit = None,
    cursor: options.Cursor = None,
    as_json: options.AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    if background and not scan:
        raise typer.BadParameter("It goes with --scan.", param_hint="--background")
    api = connect_in_person(vault)
    if background:
        api.begin_review()
    elif scan:
        with showing_work() as show:
            scan_for_proposals(api, show)
    limit = _SHOWN_TO_A_PERSON if limit is None and not as_json else limit
    reply = api.tool(_TOOL, project=project, vault=vault, limit=limit, cursor=cursor)
    report(reply, as_json, partial(_show_pending, has_looked=scan and not background))


@app.command()
def approve(context: typer.Context, ids: ProposalIds, as_json: options.AsJson = False) -> None:
    """Close the older row. It stays readable."""
    _decide("approve", ids, wants_json(context, as_json))


@app.command()
def reject(context: typer.Context, ids: ProposalIds, as_json: options.AsJson = False) -> None:
    """Change neither row, and be asked less about the like."""
    _decide("reject", ids, wants_json(context, as_json))


@app.command()
def undo(context: typer.Context, ids: ProposalIds, as_json: options.AsJson = False) -> None:
    """Take an approval, a rejection or a dismissal back."""
    _decide("undo", ids, wants_json(context, as_json))


@app.command()
def dismiss(
    context: typer.Context,
    project: options.Project = None,
    vault: options.Vault = None,
    as_json: options.AsJson = False,
) -> None:
    """Set aside all that are pending. No row changes."""
    project, vault = inherited(context, "project", project), inherited(context, "vault", vault)
    reply = connect_in_person().tool(_TOOL, action="dismiss", project=project, vault=vault)
    said = f"Dismissed {plural(reply['dismissed'], 'proposal')}."
    report(reply, wants_json(context, as_json), lambda _: out.print(said))


def _decide(action: str, ids: list[str], as_json: bool) -> None:
    """One that fails stops no other."""
    api, reply, decided, failures = connect_in_person(), {}, [], []
    if action == "approve" and len(ids) > 1:
        # A chain from its old end, since a proposal lapses once its newer row is closed.
        pending = api.tool(_TOOL, limit=_MOST_LISTED)["proposals"]
        times = {own["proposal_id"]: own["older"]["occurred_at"] for own in pending}
        ids = sorted(ids, key=lambda own: times.get(own, ""))
    for proposal_id in ids:
        try:
            reply = api.tool(_TOOL, action=action, proposal_id=proposal_id)
        except (ConflictError, NotFoundError) as error:
            if len(ids) == 1:
                raise
            failures.append({"proposal_id": proposal_id, **error.to_json()})
            show_error(error)
        else:
            decided += reply["proposals"]
    problems = {"problems": failures} if failures else {}
    report(reply | {"proposals": decided} | problems, as_json, _show_decided)
    if failures:
        raise typer.Exit(1)


def _show_decided(reply: Json) -> None:
    for own in reply["proposals"]:
        older = f"{own['older']['row_id']} is {own['older']['status']}"
        out.print(f"{own['proposal_id']} is {own['status']}; {older}.")


def _show_pending(reply: Json, has_looked: bool) -> None:
    _show_proposals(reply, has_looked)
    if "pages" in reply:
        out.print()
        show_heading("Pages")
        for finding in page_findings(reply["pages"]):
            out.print(one_line(finding), soft_wrap=True)
        out.print("Write or mend one with `becki page edit TITLE`.", style="dim")


def _show_proposals(reply: Json, has_looked: bool) -> None:
    for own in reply["proposals"]:
        question = _QUESTIONS.get(own["type"], own["type"])
        out.print(Text.assemble((question, "bold underline"), (f"  {own['proposal_id']}", "cyan")))
        out.print(inert(own["reason"], "italic"))
        show_row(own["older"])
        show_row(own["newer"])
        out.print()
    if not reply["proposals"]:
        nothing = "No proposals" if "pages" in reply else "Nothing to review"
        nightly = "Becki looks each night; `becki review --scan` looks now."
        out.print(f"{nothing}. {'Becki has just looked.' if has_looked else nightly}")
        return
    out.print("Decide with `becki review approve ID...` or `reject ID...`.", style="bold")
    if "next_cursor" in reply:
        shown = f"These are {len(reply['proposals'])} of {reply['total']:,}, the likeliest first."
        out.print(f"{shown} `becki review dismiss` sets aside all that you leave.", style="dim")
        show_cursor(reply)
