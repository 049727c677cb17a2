"""The AI tools: whether each can start Becki, and whether it has the skills."""

from concurrent.futures import ThreadPoolExecutor

from becki_core.connect.catalogue import Json
from becki_core.connect.clients import ConfiguredCommand, configured_commands
from becki_core.connect.first_run import found_clients, lacks_hook
from becki_core.connect.machine import Machine
from becki_core.connect.skills import skill_states
from becki_core.doctor.finding import Finding
from becki_core.doctor.probe import ProbeError, list_tools
from becki_core.doctor.trust import TRUST_CHECKS

# A command and its variables. Most tools have the same, so it is started once for all of them.
_Start = tuple[tuple[str, ...], tuple[tuple[str, str], ...]]


def check_clients(machine: Machine) -> list[Finding]:
    states = found_clients(machine)
    if not states:
        fix = "`becki clients install NAME` connects one that you name."
        return [Finding("clients", "warning", "No AI tool was found.", fix)]
    commands = configured_commands(machine)
    starts = list(dict.fromkeys(map(_start_of, commands)))
    with ThreadPoolExecutor(max(len(starts), 1)) as pool:
        outcomes = dict(zip(starts, pool.map(lambda own: _try(machine, own), starts), strict=True))
    findings = []
    for state in states:
        tried = [(own, outcomes[_start_of(own)]) for own in commands if own.client == state["name"]]
        findings.append(_judge(machine, state, tried))
        if state["state"] in ("connected", "outdated") and state["name"] in TRUST_CHECKS:
            findings += TRUST_CHECKS[state["name"]](machine)
    return findings


def check_skills(machine: Machine) -> list[Finding]:
    present = {own["name"] for own in found_clients(machine)}
    reply = skill_states(machine)
    folders = [folder for folder in reply["folders"] if present.intersection(folder["clients"])]
    if not folders:
        return [Finding("skills", "skipped", "No tool that loads skills was found.")]
    findings = []
    for folder in folders:
        states = list(folder["skills"].values())
        counts = [f"{n} {state}" for state in ("missing", "outdated") if (n := states.count(state))]
        if counts:
            detail = f"{' and '.join(counts)} in {folder['folder']}."
            findings.append(Finding("skills", "warning", detail, "Run `becki skills install`."))
    return findings or [Finding("skills", "ok", f"All {len(folders[0]['skills'])} are installed.")]


def _start_of(configured: ConfiguredCommand) -> _Start:
    return tuple(configured.command), tuple(sorted(configured.env.items()))


def _try(machine: Machine, start: _Start) -> int | ProbeError:
    """How many tools it lists."""
    try:
        tools = list_tools(machine, start[0], dict(start[1]))
    except ProbeError as error:
        return error
    return len(tools) if "becki_context" in tools else ProbeError("does not list Becki's tools")


def _judge(
    machine: Machine, state: Json, tried: list[tuple[ConfiguredCommand, int | ProbeError]]
) -> Finding:
    name = state["name"]
    install = f"Run `becki clients install {name}{' --hosted' * ('url' in state)}`."
    if problem := state.get("problem"):
        return Finding(name, "fault", problem["cause"], problem["next_step"])
    if state["state"] == "found":
        return Finding(name, "warning", "It is not connected.", install)
    for configured, outcome in tried:
        if isinstance(outcome, ProbeError):
            detail = f"{configured.command[0]}, named in {configured.file}, {outcome}."
            fix = "Install Becki again." if state["state"] == "connected" else install
            return Finding(name, "fault", detail, fix)
        if configured.is_off:
            detail = f"Becki's entry is switched off in {configured.file}."
            return Finding(name, "warning", detail, "Switch it on there.")
    if not tried and "url" not in state:
        return Finding(name, "fault", f"Becki's entry in {state['file']} starts nothing.", install)
    if state["state"] == "outdated" or ("url" not in state and lacks_hook(machine, state)):
        detail = "Its entry, hook or permission is missing, or not what this Becki would write."
        if others := {own.command[0] for own, _ in tried} - {str(machine.program)}:
            detail = f"It starts {min(others)}, and this Becki is {machine.program}."
        return Finding(name, "warning", detail, install)
    if not tried:
        return Finding(name, "skipped", f"It signs in to {state['url']} by itself.")
    return Finding(name, "ok", f"Its command starts, and lists {tried[0][1]} tools.")
