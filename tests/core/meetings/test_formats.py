"""Whatever was said stays text in Markdown and WebVTT."""

import html

from markdown_it import MarkdownIt

from becki_core.meetings.formats import as_markdown, as_vtt

ODD = "a <b> & *c* [d](e) `f` \\ ~~g~~ -->\n\n# h"
PLAIN = " ".join(ODD.split())
MEETING = {
    "title": f"{ODD} #",
    "project": "shop",
    "started_at": "2026-03-02T10:15:00Z",
    "speakers": [ODD],
    "items": [{"kind": "open_loop", "status": "open", "content": ODD, "owner": ODD}],
    "turns": [
        {"speaker": ODD, "start": 0, "end": 0, "text": ODD},
        {"speaker": "", "start": 3599.9996, "end": 3601.25, "text": "- Zoë"},
    ],
}


def test_markdown_renders_the_words_as_they_were_said():
    page = MarkdownIt().enable("strikethrough").render(as_markdown(MEETING))
    said = html.escape(PLAIN)
    assert f"<h1>{said} #</h1>" in page
    assert f"<li><strong>Open loop</strong>: {said} ({said})</li>" in page
    assert f"<p>00:00:00 <strong>{said}</strong>: {said}</p>\n<p>01:00:00 - Zoë</p>" in page


def test_vtt_has_one_lasting_cue_for_each_turn():
    said = html.escape(PLAIN)
    assert as_vtt(MEETING).split("\n\n") == [
        "WEBVTT",
        f"00:00:00.000 --> 01:00:00.000\n<v {said}>{said}",
        "01:00:00.000 --> 01:00:01.250\n- Zoë\n",
    ]
