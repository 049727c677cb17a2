from contextlib import ExitStack, closing

import pytest

from tests.rig.machine import Machine


@pytest.fixture
def new_machine(alice, tmp_path_factory):
    with ExitStack() as connections:

        def make(person=alice, **settings):
            machine = Machine(person, tmp_path_factory.mktemp("home"), **settings)
            connections.enter_context(closing(machine.api.connection))
            return machine

        yield make


@pytest.fixture
def machine(new_machine):
    return new_machine()
