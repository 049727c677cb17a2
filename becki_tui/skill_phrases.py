"""How the commands and the app alike speak of the user's own skills."""

from becki_core.client.api import Json
from becki_core.connect.own_skills.offers import State
from becki_core.model.visible import visible

# In a word or two, and what that means.
STANDINGS = {
    State.ACCEPTED: ("accepted", "It is installed with Becki's own."),
    State.NEW: ("waits for you", "It is installed once you have read and accepted it."),
    State.CHANGED: ("a change waits", "The version that you accepted stays until you accept this."),
    State.SHADOWED: (
        "not in use",
        "Another vault's skill has this name. If you accept this one, it takes that one's place.",
    ),
    State.SEALED: ("sealed", "Its vault is sealed, so it is installed for no tool."),
    State.GONE: ("gone", "It is in none of your vaults now. The next install takes it out."),
}


def describe_version(version: object) -> str:
    """A server is not trusted even to say this in the right form."""
    own: Json = version if isinstance(version, dict) else {}
    user = "you" if own.get("user") == "me" else own.get("user")
    source = f", from {own['source']}" if "source" in own else ""
    day = str(own.get("stored_at"))[:10]
    return visible(f"Version {own.get('version')}, stored by {user} on {day}{source}")
