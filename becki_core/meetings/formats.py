"""A meeting, as `show_meeting` gives it, for other programs to read."""

import html
import re
from bisect import bisect_right
from datetime import datetime

from becki_core.client.api import Json

UNTITLED = "Untitled meeting"

# Nobody's words start a line, so what is markup only there needs no escape.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]")


def as_markdown(meeting: Json) -> str:
    start = datetime.fromisoformat(meeting["started_at"]).astimezone()
    facts = [f"{start:%Y-%m-%d %H:%M}", meeting["project"], ", ".join(meeting["speakers"])]
    blocks = [
        f"# {_escaped(meeting['title'] or UNTITLED)}",
        " · ".join(map(_escaped, filter(None, facts))),
    ]
    if meeting["items"]:
        blocks += ["## Items", "\n".join(map(_item, meeting["items"]))]
    blocks.append("## Transcript")
    for turn in meeting["turns"]:
        speaker = f" **{_escaped(turn['speaker'])}**:" if turn["speaker"] else ""
        blocks.append(f"{_clock(turn['start'])[:-4]}{speaker} {_escaped(turn['text'])}")
    return "\n\n".join(blocks) + "\n"


def as_vtt(meeting: Json) -> str:
    turns = sorted(meeting["turns"], key=lambda turn: turn["start"])
    starts, blocks = [turn["start"] for turn in turns], ["WEBVTT"]
    for turn in turns:
        start, end = turn["start"], turn["end"]
        if end - start < 0.001:
            # A cue must last, and some transcripts say only when a turn began.
            following = bisect_right(starts, start + 0.001)
            end = starts[following] if following < len(starts) else start + 1
        voice = f"<v {_cue_text(turn['speaker'])}>" if turn["speaker"] else ""
        blocks.append(f"{_clock(start)} --> {_clock(end)}\n{voice}{_cue_text(turn['text'])}")
    return "\n\n".join(blocks) + "\n"


def _item(row: Json) -> str:
    notes = [
        row.get("owner"),
        row.get("due") and f"due {row['due']}",
        row["status"] if row["status"] not in ("open", "current") else None,
        row.get("inferred") and "not reviewed",
    ]
    beside = f" ({_escaped(', '.join(filter(None, notes)))})" if any(notes) else ""
    why = f" Why: {_escaped(row['why'])}" if row.get("why", "") not in row["content"] else ""
    kind = row["kind"].replace("_", " ").capitalize()
    return f"- **{kind}**: {_escaped(row['content'])}{why}{beside}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _cue_text(text: str) -> str:
    return html.escape(" ".join(text.split()), quote=False)


def _clock(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1_000), 1_000)
    return f"{whole // 3_600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{thousandths:03}"
