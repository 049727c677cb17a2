import os
import time
import zipfile
from datetime import UTC, datetime
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.sources.meetings import given_start, read_transcript
from becki_core.sources.meetings.turns import LONGEST_TURN

ZOOM = """WEBVTT

1
00:00:02.000 --> 00:00:05.000
Zoë Kim (she/her): The van leaves at 7:45 from

2
00:00:05.200 --> 00:00:07.000
Zoë Kim (she/her): the depot. Small thing: bring keys.

3
00:00:08.000 --> 00:00:09.000
bob: Is 1 < 2 in List<Int>?

4
00:00:10.000 --> 00:00:11.000
Reminder: lock up.
"""
TEAMS = """WEBVTT

NOTE made by a tool
on two lines

9f/7-0
00:03.000 --> 00:05.000 align:start
<v Kim, Zoë>I'll price the
nuts &amp; bolts</v>

9f/8-0
00:04.000 --> 00:04.500
<v.loud Bob>Mm-<i>hm</i>.</v>

9f/7-1
00:05.000 --> 00:06.000
<v Kim, Zoë>by Friday.</v>

NOTE-1
00:07.000 --> 00:08.000
<v Doe, A>R&amp;D ships</v>

00:09.000 --> 00:10.000
Note: late.
"""
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<font color="red">How many</font>
crates?

2
00:00:02,100 --> 00:00:03,000
40

3
00:00:03,100 --> 00:00:04,000
- Too many.
- Warning: heavy.

4
00:00:04,100 --> 00:00:05,000
[Music]
"""
MEET = """Depot (2026-02-03 09:30 GMT+5:30) - Transcript
Attendees
Zoë Kim, bob, bob's Presentation
Transcript
This editable transcript was computer generated and might contain errors.
Zoë Kim: Two things.
The first one: crates.
bob's Presentation: Welcome to the tour.
00:05:00
bob: See you at 10:30:00
Meeting ended after 00:05:09 👋
"""
GEMINI = """# Notes

Summary: They spoke of crates.

Feb 3, 2026

## Depot \\- Transcript

### 00:00:00 {#00:00:00}

**Zoë Kim:** Rename crate\\_id,
please\\!
**Bob:** Fine.

### Transcription ended after 00:00:09

*This editable transcript was computer generated and might contain
errors.*
"""
OTTER = """Depot
Tue, Feb 3, 2026 2:30PM • 1:02:20

SUMMARY KEYWORDS
crates, vans

SPEAKERS
Zoë Kim, Speaker 2

Zoë Kim  0:04
When does it leave?

Speaker 2  1:01:10
10:30

1:02:00
Be there by 7:15

Transcribed by https://otter.ai
"""
SAVED = """[Zoë Kim] 23:59:58
We will load the

[Zoë Kim] 23:59:59
We will load the "source" crates.

[武松] 00:00:03
はい。
"""
OLD_TEAMS = """0:0:0.0 --> 0:0:1.500
Zoë Kim
Morning.
0:0:2.0 --> 0:0:3.0
Bob
Hello, all.
"""
READ = {
    "zoom": (
        ZOOM,
        [
            ("Zoë Kim", "The van leaves at 7:45 from the depot. Small thing: bring keys."),
            ("bob", "Is 1 < 2 in List<Int>?"),
            ("", "Reminder: lock up."),
        ],
    ),
    "teams": (
        TEAMS,
        [
            ("Kim, Zoë", "I'll price the nuts & bolts by Friday."),
            ("Bob", "Mm-hm."),
            ("Doe, A", "R&D ships"),
            ("", "Note: late."),
        ],
    ),
    "srt": (
        SRT,
        [("", "How many crates?"), ("", "40"), ("", "Too many."), ("", "Warning: heavy.")],
    ),
    "meet": (
        MEET,
        [
            ("Zoë Kim", "Two things. The first one: crates."),
            ("", "Welcome to the tour."),
            ("bob", "See you at 10:30:00"),
        ],
    ),
    "gemini": (GEMINI, [("Zoë Kim", "Rename crate_id, please!"), ("Bob", "Fine.")]),
    "otter": (
        OTTER,
        [("Zoë Kim", "When does it leave?"), ("Speaker 2", "10:30"), ("", "Be there by 7:15")],
    ),
    "saved": (SAVED, [("Zoë Kim", 'We will load the "source" crates.'), ("武松", "はい。")]),
    "old teams": (OLD_TEAMS, [("Zoë Kim", "Morning."), ("Bob", "Hello, all.")]),
}
SAVED_AT = datetime(2026, 5, 6, 7, 8, tzinfo=UTC)


@pytest.fixture
def read(tmp_path, monkeypatch):
    """In a zone that is two hours ahead of UTC."""

    def read(content, name="transcript.txt", **how):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (SAVED_AT.timestamp(),) * 2)
        return read_transcript(path, **how)

    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EET-2")
        time.tzset()
        yield read
    time.tzset()


def said(transcript):
    return [(turn["speaker"], turn["text"]) for turn in transcript.turns]


def captions(*texts):
    times = (f"{at // 60:02}:{at % 60:02}.000" for at in range(len(texts)))
    cues = (f"{at} --> {at[:-3]}900\n{text}" for at, text in zip(times, texts, strict=True))
    return "\n\n".join(["WEBVTT", *cues])


@pytest.mark.parametrize("tool", READ)
def test_each_tool_gives_its_speakers_and_turns_in_any_encoding(read, tool):
    text, turns = READ[tool]
    first = read(text, is_named=False)
    assert said(first) == turns
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        for newline in ("\r\n", "\r", " \n"):
            assert read(text.replace("\n", newline).encode(encoding), is_named=False) == first


@pytest.mark.parametrize(
    ("text", "times"),
    [
        (TEAMS, [(3, 6), (4, 4.5), (7, 8), (9, 10)]),
        (SAVED, [(0, 2.143), (5, 6)]),
        (OTTER, [(4, 5.357), (3670, 3671), (3720, 3721.143)]),
    ],
)
def test_turns_have_their_times_or_else_the_time_it_takes_to_say_them(read, text, times):
    assert [(turn["start"], turn["end"]) for turn in read(text).turns] == times


@pytest.mark.parametrize(
    ("text", "name", "title", "start"),
    [
        (MEET, "a.txt", "Depot", "2026-02-03T04:00"),
        (OTTER, "a.txt", "Depot", "2026-02-03T12:30"),
        (GEMINI, "a.md", "Depot", "2026-02-03T10:00"),
        (GEMINI, "Depot - 2026_02_03 16_05 EET - Notes by Gemini.md", "Depot", "2026-02-03T14:05"),
        (ZOOM, "GMT20260302-101500_Recording.transcript.vtt", "Meeting", "2026-03-02T10:15"),
        (ZOOM, "GMT20260302-101500_Van_review.cc.vtt", "Van review", "2026-03-02T10:15"),
        (TEAMS, "Vans-20260302_101500-Meeting Recording-en-US.vtt", "Vans", "2026-03-02T08:15"),
        (SRT, "2026-03-02 Vans (1).srt", "Vans", "2026-03-02T10:00"),
        (SRT, "Backup 2020-01-01/Q3 vans_otter_ai.srt", "Q3 vans", "2026-05-06T07:08"),
        (SAVED, "2026-03-02 23.40.00 Vans/closed_caption.txt", "Vans", "2026-03-02T21:59:58"),
        (SAVED, "meeting_saved_closed_caption.txt", "Meeting", "2026-05-05T21:59:58"),
    ],
)
def test_title_and_start_come_from_the_content_the_name_or_the_file(read, text, name, title, start):
    transcript = read(text, name)
    assert (transcript.title, transcript.started_at) == (title, datetime.fromisoformat(f"{start}Z"))
    assert transcript.is_dated == (not start.startswith("2026-05"))


@pytest.mark.parametrize(
    ("date", "start"),
    [
        ("2025-01-31", "2025-01-31T10:00Z"),
        ("2025-01-31 00:00", "2025-01-30T22:00Z"),
        ("2025-01-31T23:15:00-05:00", "2025-02-01T04:15Z"),
        ("31 January 2025 at 9:15 pm", "2025-01-31T19:15Z"),
    ],
)
def test_a_given_date_comes_first(read, date, start):
    assert read(MEET, start=given_start(date)).started_at == datetime.fromisoformat(start)


@pytest.mark.parametrize("date", ["", "soon", "03/04/2026", "2026-02-30", "2026-03-02T25:00"])
def test_a_date_that_is_wrong_or_ambiguous_is_refused(date):
    with pytest.raises(InvalidInputError, match="2026-03-02"):
        given_start(date)


def test_a_meeting_is_known_by_its_words(read):
    ids = [read(text).meeting_id for text in (ZOOM, ZOOM.replace("bob", "Bob"), TEAMS)]
    assert ids[0] == ids[1] != ids[2]


def test_rolling_captions_are_not_doubled_but_a_repeated_word_is_kept(read):
    lines = ["we load the van", "at the north gate", "and leave by eight", "if it is dry"]
    rolled = [" \nwe<00:00:00.300><c> load the van</c>"]
    for before, line in pairwise(lines):
        rolled += [f"{before}\n ", f"{before}\n{line}"]
    assert said(read(captions(*rolled))) == [("", " ".join(lines))]
    assert said(read(captions("No.", "No.", "It is", "is it"))) == [("", "No. No. It is is it")]


@pytest.mark.parametrize(
    ("texts", "speakers"),
    [
        (["Here is the thing: crates.", "Fine."], [""]),
        (["Step 1: load.", "Step 2: drive.", "Question: when."], [""]),
        (["We chose.", "Postgres: it is dull.", "Good."], [""]),
        (["Ana: We", "load", "up.", "Bob: Then", "drive.", "Ana: Yes."], ["Ana", "Bob", "Ana"]),
        (["[SPEAKER_00]: Hello.", "[SPEAKER_01]: Hi."], ["SPEAKER_00", "SPEAKER_01"]),
        (["<v Ana>Ready?</v> <v Bob>Cy: no.</v>"], ["Ana", "Bob"]),
    ],
)
def test_a_colon_alone_makes_no_speaker(read, texts, speakers):
    assert [speaker for speaker, _ in said(read(captions(*texts)))] == speakers


@pytest.mark.parametrize("piece", ["Crate {} is full.", "crate {} and", "箱{}"])
def test_a_long_speech_is_cut_into_turns_and_loses_nothing(read, piece):
    texts = [piece.format(number) for number in range(600)]
    for content in (captions(*texts), captions(" ".join(texts))):
        turns = read(content).turns
        assert 1 < len(turns) < 30
        assert max(len(turn["text"]) for turn in turns) <= LONGEST_TURN
        assert " ".join(turn["text"] for turn in turns) == " ".join(texts)


def test_teams_word_file_is_read(read, tmp_path):
    paragraphs = [
        ["Vans-20260302_101500-Meeting Recording"],
        ["March 2, 2026, 8:15AM"],
        ["", "Zoë Kim started transcription"],
        ["", "Zoë Kim   0:03", "Nuts &amp; bolts.", "By Friday."],
        ["", "Bob   0:09", "Yes."],
        ["", "Zoë Kim stopped transcription"],
    ]
    runs = ("<br/>".join(f"<t>{line}</t>" for line in lines) for lines in paragraphs)
    body = "".join(f"<p><r>{run}</r></p>" for run in runs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"

    def word(xml):
        with zipfile.ZipFile(tmp_path / "packed", "w") as archive:
            archive.writestr("word/document.xml", xml)
        return (tmp_path / "packed").read_bytes()

    xml = f'<document xmlns="{space}"><body>{body}</body></document>'
    transcript = read(word(xml), is_named=False)
    assert said(transcript) == [("Zoë Kim", "Nuts & bolts. By Friday."), ("Bob", "Yes.")]
    assert (transcript.title, transcript.started_at.hour) == ("Vans", 8)
    with pytest.raises(InvalidInputError, match="damaged"):
        read(word(xml[:-9]))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Standup\n\nAna: crates\nBob: vans\n\nWe agreed to meet at 10:30\nand did.",
        "Title: Vans\nAuthor: Ana\nStatus: Draft\n",
        "Package: van\nPin: 1\n\nPackage: crate\nPin: 2\n",
        "09:00\nStandup\n\n10:30\nLunch with Bob\n",
        "Standup  9:30\nBring the figures.\n\nReview  11:00\nRoom two.\n",
        "Intro  0:00\nSetup  1:20\nIntro  4:00\n",
        f"How Zoom writes them:\n\n```\n{ZOOM}```\n",
        f"How Otter writes them:\n\n```\n{OTTER}```\n",
        f"How Meet writes them:\n\n```\n{MEET}```\n",
        "[info] 10:00:01\n[info] 10:00:02\n",
        "10:00:01 From Ana to Everyone:\n\thello\n10:00:09 From Ana to Everyone:\n\tbye\n",
    ],
)
def test_notes_logs_and_chats_are_no_transcripts(read, text):
    assert read(text) is None
    assert read(text, is_named=False) is None


def test_bare_dialogue_is_taken_only_when_its_file_is_named(read):
    text = "Ana: Ready?\nBob: Nearly.\nAna: Good.\n"
    assert [speaker for speaker, _ in said(read(text))] == ["Ana", "Bob", "Ana"]
    assert read(text, is_named=False) is None


@pytest.mark.parametrize(
    "text",
    [
        ZOOM.replace("--> 00:00:11.000", "--> soon"),
        ZOOM[: ZOOM.index("0.000 --> 00:00:11")],
        ZOOM[: ZOOM.index("11.000")],
    ],
)
def test_a_damaged_file_names_its_line(read, text):
    with pytest.raises(InvalidInputError, match="damaged: the times on line 16"):
        read(text)


def test_only_a_transcript_is_refused_for_its_size(read):
    with pytest.raises(TooLargeError, match="8 MiB"):
        read("WEBVTT\n" + "\n00:01.000 --> 00:02.000\nHello.\n" * 300_000)
    assert read("Only prose.\n" * 800_000) is None


LINES = st.sampled_from([line for text, _ in READ.values() for line in text.splitlines()])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(READ)), st.integers(0, 6), st.lists(LINES | st.text(max_size=6)))
def test_any_lines_give_whole_turns_or_a_clear_error(tmp_path_factory, tool, kept, lines):
    path = tmp_path_factory.getbasetemp() / "mixed transcript"
    path.write_bytes("\n".join(READ[tool][0].splitlines()[:kept] + lines).encode())
    try:
        transcript = read_transcript(path)
    except InvalidInputError:
        return
    for turn in transcript.turns if transcript else []:
        assert turn["text"] == turn["text"].strip() != ""
        assert 0 <= turn["start"] <= turn["end"]
