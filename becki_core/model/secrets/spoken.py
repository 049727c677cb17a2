"""Passwords in transcribed speech, where they come out as several words with no telling shape."""

import re

from becki_core.model.secrets.screen import blank_secrets

_SAID = re.compile(
    r"(?i:\b(?:pass ?(?:word|code|phrase)|pin(?: code| number)?)"
    r"(?: (?:for|of|to|on)(?: \S{1,40}){1,4}?)? (?:is|was)(?: now| still)?[,:]? )"
    # A name or a number, where a description would go on in lower case.
    r"(?!I\b|\d{1,4}[ -](?:char|digit|letter|word|day|week|month|year))"
    r"""(?P<value>["“]?[A-Z\d](?:[^.?!\n]|[.?!](?=\S)){2,80})"""
)


def blank_spoken_secrets(text: str) -> str:
    """As `blank_secrets`, and the rest of a sentence that gives a password."""

    def blank(found: re.Match[str]) -> str:
        return found[0].removesuffix(found["value"]) + "[secret removed: password]"

    return blank_secrets(_SAID.sub(blank, text))
