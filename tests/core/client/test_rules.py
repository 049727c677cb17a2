"""A rule that is set while the server is away holds as it will there."""

from contextlib import closing
from dataclasses import replace

from becki_core.client.rules import with_rule
from tests.rig.machine import Machine

CHANGES = [
    ("path", "!clients/open.md", "", True),
    ("path", "clients/*", "", True),
    ("path", "archive/", "", True),
    ("pattern", "salary", "", True),
    ("pattern", "bonus", "", True),
    ("pattern", "salary", "", False),
    ("code", "", "shop", True),
    ("project", "", "shop", True),
    ("project", "", "shop", False),
    ("mapping", "notes/shop", "shop", True),
    ("mapping", "notes/shop", "", False),
    ("keep", "30", "", True),
    ("pause", "", "", True),
]


def test_this_machine_expects_the_rules_that_the_server_then_has(alice, tmp_path):
    alice.remember("Use SQS.", project="shop")
    api = Machine(alice, tmp_path).api
    with closing(api.connection):
        for kind, value, project, on in CHANGES:
            expected = with_rule(api.refresh_rules(), kind, value, project, on=on)
            rules = api.set_rule(kind, value, project, on=on)
            assert replace(expected, stamp=rules.stamp) == rules
