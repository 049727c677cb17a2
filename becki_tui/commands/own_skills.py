"""`becki skills add`, `show`, `accept` and `remove`: the skills that a vault keeps."""

import shlex
from typing import Annotated

import typer

from becki_core.client.api import Api, Json
from becki_core.connect.own_skills import offers
from becki_core.connect.own_skills.adding import add_skills
from becki_core.connect.own_skills.offers import State
from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.own_skills import pack_files
from becki_core.model.visible import visible
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, report, wants_json
from becki_tui.printing.skills import show_offer
from becki_tui.printing.terminal import inert, one_line, out, show_error
from becki_tui.skill_phrases import STANDINGS

_Name = Annotated[str, typer.Argument(metavar="NAME", help="A skill, as `becki skills` lists it.")]
_Vault = Annotated[
    str | None, typer.Option("--vault", help="This vault, and not the personal one.")
]
_Which = Annotated[
    str | None, typer.Option("--vault", help="Its vault, if several have a skill of that name.")
]


def add(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="PATH-OR-URL",
            help="A skill's folder, a SKILL.md, or a folder or git repository of several.",
        ),
    ],
    vault: _Vault = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this one of them; repeatable.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Store a skill in a vault, or update it there."""
    reply = add_skills(connect_in_person(), source, vault, only or ())
    problems = reply.get("problems", [])
    errors = [BeckiError.from_json(own) for own in problems]
    # Many may fail for one cause, such as the vault's.
    if not reply["skills"] and len(set(map(str, errors))) == 1:
        raise errors[0]
    report(reply, wants_json(context, as_json), _show_added)
    for problem, error in zip(problems, errors, strict=True):
        error.cause = f"{visible(problem['place'])}: {error.cause}"
        show_error(error)
    if errors:
        raise typer.Exit(1)


def show(
    context: typer.Context,
    name: _Name,
    vault: _Which = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="All of it, and not only what has changed.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show a vault's skill, or what has changed since you accepted it."""
    api = connect_in_person()
    listed, *others = offers.offers_named(api, name, vault)
    if others:
        vaults = ", ".join(own["vault"] for own in (listed, *others))
        raise InvalidInputError(
            f"Several vaults have a skill of that name: {vaults}.", "Name one with --vault."
        )
    offer = offers.fetch_offer(api, listed)

    def tell(about: Json) -> None:
        show_offer(offer, whole=whole)
        out.print(STANDINGS[about["state"]][1])
        if about["state"] not in (State.ACCEPTED, State.SEALED):
            which = ["--vault", about["vault"]] if vault else []
            command = shlex.join(["becki", "skills", "accept", name, about["digest"], *which])
            out.print(inert(f"To accept exactly this:\n  {command}"), soft_wrap=True)

    report(offer.about | {"files": pack_files(offer.skill)}, wants_json(context, as_json), tell)


def accept(
    context: typer.Context,
    name: _Name,
    digest: Annotated[str, typer.Argument(metavar="DIGEST", help="The one that `show` ends with.")],
    vault: _Which = None,
    as_json: options.AsJson = False,
) -> None:
    """Let the version that you have read be installed on this machine."""
    about = offers.accept_digest(connect_in_person(), name, digest, vault).about
    reply = {key: about[key] for key in ("name", "vault", "digest")}
    said = f"Accepted {name}. `becki skills install` puts it in your tools."
    report(reply, wants_json(context, as_json), lambda _: out.print(said))


def remove(
    context: typer.Context, name: _Name, vault: _Vault = None, as_json: options.AsJson = False
) -> None:
    """Delete a skill from its vault, for every member."""
    api = connect_in_person()
    reply = offers.ask_server(
        api, "remove", **api.connection.prepare({"name": name, "vault": vault})
    )
    said = (
        f"Removed {name} from {reply['vault']}. `becki skills install` takes it out of your tools."
    )
    report(reply, wants_json(context, as_json), lambda _: out.print(one_line(said)))


def ask_to_accept(api: Api, listed: Json) -> None:
    """One that cannot be had keeps none of the others out."""
    try:
        offer = offers.fetch_offer(api, listed)
        show_offer(offer)
        question = "Install this change" if offer.before else "Install it"
        if typer.confirm(f"{question}? Your agents will follow it.", default=False):
            offers.accept_offer(api, offer)
    except BeckiError as error:
        error.cause = f"{visible(listed['name'])}: {error.cause}"
        show_error(error)
    out.print()


def _show_added(reply: Json) -> None:
    for own in reply["skills"]:
        said = f"{own['name']}: {own['status']} in {own['vault']}, version {own['version']}"
        out.print(one_line(said), soft_wrap=True)
        if "left_out" in own:
            out.print(inert(f"  left out: {visible(', '.join(own['left_out']))}", "yellow"))
    if not all(own["accepted"] for own in reply["skills"]):
        out.print("`becki skills install` shows what was fetched, and asks first.", style="dim")
    elif reply["skills"]:
        out.print("`becki skills install` brings your tools up to date.", style="dim")
