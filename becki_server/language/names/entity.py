"""Something that has a name, and the spelling under which its mentions meet."""

import re
from enum import StrEnum
from typing import NamedTuple

from becki_core.model.folding import fold
from becki_server.language.names.lexicon import SERVICE_NOUNS, SPELLINGS

LONGEST_NAME = 200
_JOINED_SERVICE = re.compile(rf"(?<=\w)[-_](?=(?:{'|'.join(SERVICE_NOUNS)})\Z)")


class EntityKind(StrEnum):
    PERSON = "person"
    SERVICE = "service"
    LIBRARY = "library"
    FILE = "file"
    NAME = "name"


class Entity(NamedTuple):
    key: str
    name: str
    kind: str

    @classmethod
    def called(cls, name: str, kind: str) -> "Entity":
        return cls(key_of(name), name, kind)

    @property
    def short(self) -> str | None:
        """The key that it also goes by: a first name, or a file's name without its folders."""
        if self.kind == EntityKind.PERSON and " " in self.key:
            return self.key.partition(" ")[0]
        if self.kind == EntityKind.FILE and "/" in self.key:
            return self.key.rpartition("/")[2]
        return None


def key_of(name: str) -> str:
    key = " ".join(fold(name)[0].casefold().replace("`", "").replace("\\", "/").split())
    key = key.removeprefix("the ").removeprefix("./").removeprefix("@").removesuffix("()")
    return SPELLINGS.get(key) or _JOINED_SERVICE.sub(" ", key)
