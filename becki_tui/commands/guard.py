"""`becki guard`. It runs at each commit, so it imports none of the other commands."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from becki_core.model.errors import BeckiError, ConflictError
from becki_core.model.settings import Settings

app = typer.Typer(
    help="Check this branch, or what is staged, against decisions.yaml and against memory.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@app.callback(invoke_without_command=True)
def guard(
    context: typer.Context,
    staged: Annotated[bool, typer.Option("--staged", help="Only what is staged.")] = False,
    base: Annotated[
        str | None, typer.Option(help="What the branch left. By default, the default branch.")
    ] = None,
    rules: Annotated[Path | None, typer.Option(help="In place of decisions.yaml.")] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Start the server if need be, and wait for reminders.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    if context.invoked_subcommand:
        return
    from becki_core.client.guard import check, missing_layers, repository_rules, rules_in
    from becki_core.sources.git.changed_files import Checkout

    if staged and base is not None:
        raise typer.BadParameter("What is staged has no base.", param_hint="--base")
    with _unchecked(as_json):
        checkout = Checkout(Path())
        found = rules_in(rules) if rules else repository_rules(checkout.top)
        changes = checkout.staged() if staged else checkout.since(base)
    reply = check(found or [], changes, waits=wait)
    missing = missing_layers(found or [], checkout.top)
    notes = [
        f"These layers are no paths from the repository's top: {', '.join(missing[:5])}."
        if missing
        else None,
        f"Too large or unreadable, so checked by path only: {', '.join(checkout.skipped[:5])}."
        if checkout.skipped
        else None,
        "There is no decisions.yaml; `becki guard init` makes one."
        if found is None and not staged
        else None,
        reply.get("note"),
    ]
    if note := " ".join(filter(None, notes)):
        reply["note"] = note
    # The commit hook, which has no input, is silent while all is well.
    is_hook = staged and not os.isatty(0)
    if as_json:
        print(json.dumps(reply))
    elif not is_hook or checkout.skipped or reply["violations"] or reply["reminders"]:
        from becki_tui.printing.guard import show_guard

        show_guard(reply, len(changes))
    raise typer.Exit(int(any(own["severity"] == "error" for own in reply["violations"])))


@app.command()
def init(context: typer.Context, as_json: AsJson = False) -> None:
    """Write a decisions.yaml with an example of each rule, commented out."""
    from becki_core.model.guard.drafts import EMPTY_FILE
    from becki_core.model.guard.rule_file import RULE_FILE
    from becki_core.sources.git.changed_files import Checkout

    path = Checkout(Path()).top / RULE_FILE
    if is_new := not os.path.lexists(path):
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(EMPTY_FILE)
        except OSError as error:
            cause = f"{path} cannot be written: {error.strerror}."
            raise ConflictError(cause, "Check the folder's permissions.") from None
    done = "Wrote {}. Add rules, then run `becki guard install-hook`."
    _tell(context, as_json, path, is_new, done if is_new else "{} is there already.")


@app.command("install-hook")
def install_hook(context: typer.Context, as_json: AsJson = False) -> None:
    """Check each commit, beside any pre-commit hook that is there."""
    from becki_core.connect import commit_hook
    from becki_core.connect.editing.journal import open_journal
    from becki_core.connect.machine import Machine
    from becki_core.sources.git.changed_files import Checkout

    machine = Machine.here(Settings.load())
    program = machine.program.with_stem("becki")
    home = machine.home.folder if "BECKI_HOME" in machine.variables else None
    checkout = Checkout(Path())
    # For `becki uninstall`. Guard itself needs no home, and makes none.
    if machine.home.folder.is_dir():
        with suppress(BeckiError, OSError), open_journal(machine.home) as journal:
            journal.guarded.add(checkout.top)
            journal.save()
    path, changed = commit_hook.install_hook(checkout, program, home)
    done = "Each commit is now checked, by {}." if changed else "{} checks each commit already."
    _tell(context, as_json, path, changed, done)


@app.command("uninstall-hook")
def uninstall_hook(context: typer.Context, as_json: AsJson = False) -> None:
    """Stop checking commits, and leave the hook as it was."""
    from becki_core.connect import commit_hook
    from becki_core.sources.git.changed_files import Checkout

    path, changed = commit_hook.uninstall_hook(Checkout(Path()))
    done = "{} no longer checks commits here." if changed else "Guard was not in {}."
    _tell(context, as_json, path, changed, done)


@app.command()
def suggest(context: typer.Context, as_json: AsJson = False) -> None:
    """Print draft rules from this project's decisions and dead ends."""
    from becki_core.client.guard import live_entries, repository_rules
    from becki_core.model.guard.drafts import as_yaml, draft_rules
    from becki_core.sources.git.changed_files import Checkout
    from becki_core.sources.git.layout import read_layout
    from becki_tui.commands.options import connect, wants_json
    from becki_tui.printing.terminal import err

    as_json = wants_json(context, as_json)
    with _unchecked(as_json):
        checkout = Checkout(Path())
        present = repository_rules(checkout.top) or []
    drafts = draft_rules(live_entries(connect()), read_layout(checkout), present)
    if as_json:
        print(json.dumps({"drafts": len(drafts), "text": as_yaml(drafts)}))
        return
    print(as_yaml(drafts), end="")
    err.print(
        "Read each, and copy those that you want into decisions.yaml."
        if drafts
        else "No further decision or dead end plainly forbids a package, an import or a path.",
        style="dim",
    )


@contextmanager
def _unchecked(as_json: bool) -> Iterator[None]:
    """Exit code 1 is for violations."""
    try:
        yield
    except BeckiError as error:
        from becki_tui.printing.terminal import show_error

        if as_json:
            print(json.dumps({"error": error.to_json()}))
        show_error(error)
        raise typer.Exit(2) from None


def _tell(context: typer.Context, as_json: bool, path: Path, changed: bool, sentence: str) -> None:
    from becki_tui.commands.options import wants_json
    from becki_tui.printing.terminal import inert, out

    if wants_json(context, as_json):
        print(json.dumps({"path": str(path), "changed": changed}))
    else:
        out.print(inert(sentence.format(path)), soft_wrap=True)
