"""The repositories on this machine in which the user has installed Guard's hook."""

from collections.abc import Iterator
from contextlib import suppress

from becki_core.agent.folders import all_folders
from becki_core.connect.commit_hook import has_hook
from becki_core.connect.editing.journal import Journal
from becki_core.model.errors import InvalidInputError
from becki_core.model.home import Home
from becki_core.sources.git.changed_files import Checkout


def guarded_checkouts(home: Home) -> Iterator[Checkout]:
    """Also those that are watched: one may have been moved since."""
    watched = (own.path for own in all_folders(home, with_removed=True) if own.kind == "repository")
    for folder in sorted({*Journal(home).guarded, *watched}):
        with suppress(InvalidInputError):  # It is no repository any more.
            if has_hook(checkout := Checkout(folder)):
                yield checkout
