"""Opening NeuraVault, signed in."""

import html
import os
import sys
from urllib.parse import quote, urlsplit

import psutil

from becki_core.client.api import Api
from becki_core.client.browser import open_in_browser
from becki_core.client.local_server import running_url
from becki_core.model.home import write_private

_PEOPLE = range(1_000, 65_534)


def graph_link(api: Api) -> str:
    """At the address by which this machine reaches the server, whatever that says its own is."""
    given = api.link_to_graph()
    login = api.connection.login
    server = login.url if login else running_url(api.home)
    return f"{server}/graph#{quote(urlsplit(given).fragment, safe='=')}"


def open_graph(api: Api) -> str | None:
    """Returns the link if no browser took it."""
    link = page = graph_link(api)
    # Not always, as a browser from Snap or Flatpak may not read the file.
    if others_see_commands():
        forwarding = api.home.folder / "graph.html"
        api.home.create()
        refresh = f'<meta http-equiv="refresh" content="0; url={html.escape(link)}">'
        write_private(forwarding, f"<!doctype html><title>Becki</title>{refresh}\n")
        page = forwarding.as_uri()
    return None if open_in_browser(page) else link


def others_see_commands() -> bool:
    """On Linux anyone can read a browser's arguments, and might use the link before it does."""
    if sys.platform != "linux":
        return False
    owners = (process.info["uids"] for process in psutil.process_iter(["uids"]))
    return any(uids and uids.real in _PEOPLE and uids.real != os.getuid() for uids in owners)
