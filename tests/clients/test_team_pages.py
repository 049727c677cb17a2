"""Managing a vault in Chromium. `Tab` checks that each page fits a phone and logs no error."""

import pytest

from tests.rig.chromium import Tab
from tests.rig.oauth import PASSWORD, Connector

pytestmark = pytest.mark.anyio

NAME = "W" * 60


async def test_a_vault_from_its_making_to_its_deletion(tab, chromium, server, carol):
    await tab.go("/account")
    await tab.sign_in(carol)
    await tab.fill("A new vault", NAME)
    await tab.press("Make a vault")
    carol.remember("Sessions live in Postgres.", project="shop")
    await tab.page.get_by_label("Match by").select_option("pattern")
    await tab.fill("Value", "sho*")
    await tab.press("Preview")
    assert "1 stated entry" in await tab.text("#preview")
    assert carol.get("vaults")["vaults"][1]["routes"] == []
    await tab.press("Add the rule")
    assert carol.get("vaults")["vaults"][1]["routes"] == [{"kind": "pattern", "value": "sho*"}]
    await tab.press("Make a link")

    guest, their_tab = server.new_user(PASSWORD), await Tab.open(chromium, server.url)
    await their_tab.go(await tab.text("#new-link"))
    await their_tab.sign_in(guest)
    await their_tab.fill("Your name for it", "acme")
    await their_tab.press("Join")
    assert guest.row(guest.remember("Use SQS.", vault="acme"))["vault"] == "acme"
    await their_tab.go(Connector.register(server.http).request())
    assert "All of mine" in await their_tab.text()
    assert their_tab.errors == []

    await tab.go("/account")
    await tab.fill("Name of a new token", "CI")
    await tab.page.get_by_label("Only some").check()
    await tab.page.get_by_role("checkbox", name=NAME).check()
    await tab.press("Make a token")
    assert carol.get("tokens")["tokens"][0]["vaults"] == [NAME]

    await tab.page.get_by_role("link", name=f"Manage {NAME}").click()
    await tab.page.get_by_role("combobox", name=guest.user.login).select_option("reader")
    await tab.press(f"Save the role of {guest.user.login}")
    assert guest.get("vaults")["vaults"][1]["role"] == "reader"
    await tab.press("Remove the rule sho*")
    assert carol.get("vaults")["vaults"][1]["routes"] == []
    await tab.page.locator("summary", has_text="Delete").click()
    await tab.press("Show what would go")
    await tab.fill("Type the vault's name", NAME)
    await tab.press("Delete the vault")
    assert guest.listed() == []
