"""Recognising Becki's own output, so that memory never feeds on itself."""

import json
import re

# The tags around what Becki puts in agents' rules files, and around what its hook prints.
RULES, AUTHORIZATION, BRIEFING = "becki-rules", "becki-authorization", "becki-briefing"

# The property that marks each note of a Markdown export.
EXPORT_PROPERTY = "becki_export"

# An opening tag ends its line. Some agents escape the brackets, and a JSON string the newline.
_TAG = re.compile(
    rf"(?:<|&lt;)(?P<closes>/)?(?P<name>{RULES}|{AUTHORIZATION}|{BRIEFING})(?:>|&gt;)"
    r"(?(closes)|(?=[ \t]{0,20}(?:[\r\n]|\\{1,4}[rn])))"
)
_ROW_ID = r"[ep]_[0-9a-z]{13}"
_QUOTE = r"""(?<!\\)\\*+["']"""
_REPLY_MARK = re.compile(
    rf"{_QUOTE}row_id{_QUOTE}\s*:\s*{_QUOTE}{_ROW_ID}"
    rf"|{_QUOTE}status{_QUOTE}\s*:\s*{_QUOTE}nothing{_QUOTE}\s*,\s*{_QUOTE}results"
)
_JSON_START = re.compile(r"""(?:\[\s{0,20})?\{\s{0,20}\\*["']""")
# A row as the shell commands print it: a heading that ends in its id, then lines behind a bar.
_PRINTED_ROW = re.compile(rf"^ *● [^\n]{{0,1200}}{_ROW_ID} *(?:\n *│[^\n]*)+\n?", re.MULTILINE)
_UNINDENTED_LINE = re.compile(r"\n(?![ \t\]}])")
_EMPTY_FENCE = re.compile(r"```\w{0,20}\s*```")
_MOST_OBJECTS_TRIED = 200


def marked(tag: str, body: str) -> str:
    return f"<{tag}>\n{body}\n</{tag}>"


def strip_own_output(text: str) -> str:
    """The text without any tool reply, printed row or marked block that was pasted into it."""
    stripped = _PRINTED_ROW.sub("", _strip_replies(_strip_blocks(text)))
    return text if stripped == text else _EMPTY_FENCE.sub("", stripped).strip()


def _strip_blocks(text: str) -> str:
    kept, position, opening = [], 0, None
    for tag in _TAG.finditer(text):
        if not tag["closes"]:
            opening = tag
        elif opening and opening["name"] == tag["name"]:
            kept.append(text[position : opening.start()])
            position, opening = tag.end(), None
    return "".join([*kept, text[position:]])


def _strip_replies(text: str) -> str:
    if not _REPLY_MARK.search(text):
        return text
    kept, position = [], 0
    for _ in range(_MOST_OBJECTS_TRIED):
        opening = _JSON_START.search(text, position)
        if not opening:
            break
        start, end = opening.start(), _end_of_object(text, opening.start())
        kept.append(text[position : start if _REPLY_MARK.search(text, start, end) else end])
        position = end
    return "".join([*kept, text[position:]])


def _end_of_object(text: str, start: int) -> int:
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        # Cut short, escaped once more, or printed by Python: it runs as far as it is indented.
        after = _UNINDENTED_LINE.search(text, start + 1)
        return after.start() if after else len(text)
