"""What an upgrade may have left behind. The AI tools' own entries are checked with the tools."""

from contextlib import suppress

from becki_core.agent.guarded import guarded_checkouts
from becki_core.agent.service import runs_this_installation, supervisor_of
from becki_core.connect.commit_hook import hook_program
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import Finding
from becki_core.model.errors import UnavailableError
from becki_core.model.installation import THIS


def check_installation(machine: Machine) -> list[Finding]:
    home, warnings = machine.home, []
    for name, process in (("server", home.server), ("agent", home.agent)):
        theirs = process.installation()
        if theirs and process.is_running() and (theirs.is_gone() or THIS.supersedes(theirs)):
            detail = f"The {name} still runs Becki {theirs.version} from before the last install."
            warnings.append((detail, "Run `becki stop`, then start it again."))
    with suppress(UnavailableError):  # This platform has no service.
        supervisor = supervisor_of(home)
        if supervisor.file.is_file() and not runs_this_installation(supervisor):
            detail = f"{supervisor.file} starts another installation of Becki."
            warnings.append((detail, "Run `becki service install`."))
    for checkout in guarded_checkouts(home):
        program = hook_program(checkout)
        if program and program.resolve() != machine.program.with_stem("becki").resolve():
            detail = f"Guard's hook in {checkout.top} runs {program}, another installation."
            warnings.append((detail, "Run `becki guard install-hook` there."))
    return [Finding("installation", "warning", *own) for own in warnings] or [
        Finding("installation", "ok", f"Becki {THIS.version} is in {machine.program.parent}.")
    ]
