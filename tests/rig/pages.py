"""Writing and reading pages."""

import pytest

from becki_core.model.errors import ConflictError


def write(person, title, content, **arguments):
    return person.call("write_page", title=title, content=content, **arguments)["row"]


def read(person, title, **arguments):
    (page,) = person.call("read", page=title, **arguments)["rows"]
    return page


def versions(person, page):
    reply = person.call("why", row_id=page["row_id"])
    return [*reply["history"], reply["row"]]


def refused(writing, /, *words, **arguments):
    """The page that comes with the refusal."""
    with pytest.raises(ConflictError) as refusal:
        writing(*words, **arguments)
    return refusal.value.row


def all_text_of(person):
    """All that their own vault holds in any table, in lower case."""
    tables = person.server.sql(
        "select relname from pg_class where relnamespace = 'becki'::regnamespace and relrowsecurity"
    )
    each = (f'select t::text from "{name}" t where vault = {person.vault}' for (name,) in tables)
    return "\n".join(line for (line,) in person.server.sql(" union all ".join(each))).casefold()
