"""Vaults, their members and their routing rules as they are printed."""

from typing import Any

from rich.text import Text

from becki_tui.phrases import (
    day,
    describe_contents,
    describe_deletion,
    describe_moving,
    describe_route,
    describe_standing,
)
from becki_tui.printing.terminal import one_line, out

Json = dict[str, Any]

_INDENT = Text("  ")


def say(sentence: str, style: str = "") -> None:
    out.print(one_line(sentence, style), soft_wrap=True)


def show_vaults(reply: Json) -> None:
    for vault in reply["vaults"]:
        out.print(one_line(vault["name"], "bold") + f"  {describe_standing(vault)}", soft_wrap=True)
        for route in vault["routes"]:
            out.print(_INDENT + one_line(f"takes {describe_route(route)}", "dim"), soft_wrap=True)
    if all(vault.get("personal") for vault in reply["vaults"]):
        say("Make one for a team or a client with `becki vaults create NAME`.", "dim")


def show_members(reply: Json) -> None:
    for member in reply["members"]:
        out.print(Text(member["role"].ljust(8)) + one_line(member["user"]), soft_wrap=True)
    for own in reply.get("invitations", []):
        waiting = f"invitation {own['id']}, which ends on {day(own['expires_at'])}"
        out.print(Text(own["role"].ljust(8), "dim") + one_line(waiting, "dim"), soft_wrap=True)


def show_route_preview(reply: Json, readers: str) -> None:
    say(f"From now on {reply['vault']} takes the memory of {describe_route(reply)}.", "bold")
    for sentence in describe_moving(reply["projects"]):
        say(sentence)
    say(readers, "yellow")


def show_routed(said: str, left_behind: list[Json]) -> None:
    say(said, "bold green")
    for own in left_behind:
        say(f"Of {own['project']}, this did not move: {describe_contents(own['contents'])}.")
    if left_behind:
        say(
            "An ignore rule, a pause or a full vault keeps it out, or a fault that the server's log"
            " names. Route it again to retry.",
            "dim",
        )


def show_vault_contents(reply: Json) -> None:
    for sentence in describe_deletion(reply):
        say(sentence)
