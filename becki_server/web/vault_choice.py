"""The part of a form that limits a token or a consent to some vaults."""

from becki_core.model.errors import ConflictError, InvalidInputError
from becki_server.accounts.caller import Membership
from becki_server.accounts.grants import named_vault
from becki_server.web.visit import Visit


def chosen_vaults(visit: Visit) -> list[Membership]:
    """None of them, if it is not limited."""
    caller = visit.caller()
    choice, _, name = visit.field("reach").partition(":")
    if choice == "sealed":
        vault = named_vault(caller.memberships, name)
        if not vault.sealed:
            # Beside an open vault, the personal one would be given whole.
            raise ConflictError(f'The vault "{vault.name}" is no longer sealed.', "Choose again.")
        return [caller.personal, vault]
    if not choice:
        return []
    if ticked := [named_vault(caller.memberships, name) for name in visit.fields("vaults")]:
        return ticked
    raise InvalidInputError("No vault is ticked.", "Tick at least one.")
