"""`becki graph`."""

import json
from contextlib import closing

from becki_core.client.graph_page import graph_link, open_graph
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person
from becki_tui.printing.terminal import err, inert, out


def graph(as_json: options.AsJson = False) -> None:
    """Open NeuraVault, your memory as a graph, in a browser. With --json, print its link."""
    api = connect_in_person()
    with closing(api.connection):
        link = graph_link(api) if as_json else open_graph(api)
    if as_json:
        print(json.dumps({"url": link}))
    elif link:
        err.print("No browser was found. Open this link within a minute; it works once.")
        out.print(inert(link, "cyan"), soft_wrap=True)
    else:
        out.print("NeuraVault is opening in your browser.")
