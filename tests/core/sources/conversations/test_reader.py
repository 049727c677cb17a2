import json
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.model.errors import BeckiError, InvalidInputError, TooLargeError
from becki_core.model.limits import IMPORT_BYTES
from becki_core.sources.conversations import ConversationFile, UnknownFormatError, streams
from tests.rig.transcripts import (
    GEMINI_HEAD,
    chatgpt,
    claude,
    codex,
    codex_event,
    codex_item,
    gemini,
    opencode,
    write,
)

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ASKED, ANSWERED = "Which queue? 快", "Use SQS."
PAIR = [("user", ASKED), ("assistant", ANSWERED)]
META = codex("session_meta", id="c1", cwd="/work/shop")
LOGS = {
    "claude-code:A": [
        {"type": "file-history-snapshot", "snapshot": {}},
        claude("m", "Caveat", isMeta=True),
        claude("c", "<command-name>/clear</command-name><command-args></command-args>"),
        claude("u1", f"<system-reminder>Rules</system-reminder>{ASKED}"),
        claude("t", [{"type": "thinking", "thinking": "Hm"}], "assistant"),
        claude("r", [{"type": "tool_result", "content": "Output"}]),
        claude("s", "Search the code", isSidechain=True),
        claude("a1", [{"type": "text", "text": ANSWERED}], "assistant"),
        claude("i", "[Request interrupted by user]"),
        claude("z", "They said off the record mode", isCompactSummary=True),
    ],
    "codex:c1": [
        META,
        codex_item("developer", "Permissions"),
        codex_item("user", "Text of a kind that no version has injected yet"),
        codex_item("user", ASKED),
        codex_event("UserMessage", ASKED),
        codex_event("AgentMessage", ANSWERED),
        codex_item("assistant", ANSWERED),
    ],
    "codex:c2": [
        codex("session_meta", id="c2"),
        META,
        codex_item("user", ASKED),
        codex("event_msg", type="user_message", message=ASKED),
        codex("event_msg", type="agent_message", message=ANSWERED),
        codex("event_msg", type="user_message", message="Undo me"),
        codex("event_msg", type="agent_message", message="Undone"),
        codex("event_msg", type="thread_rolled_back", num_turns=1),
    ],
    "codex:c3": [
        codex("session_meta", id="c3"),
        codex_item("user", "# AGENTS.md instructions\nBe brief", "<user_context>x</user_context>"),
        codex_item("user", f"# Context from my IDE\n## My request for Codex:\n{ASKED}"),
        codex_item("assistant", ANSWERED),
    ],
    "gemini-cli:g1": [
        GEMINI_HEAD,
        gemini("0", [{"text": "<session_context>Files</session_context>"}]),
        gemini("1", [{"text": f"<hook_context>Briefing</hook_context>\n\n{ASKED}"}]),
        gemini("2", "Draft", "gemini"),
        gemini("2", [{"text": "Hm", "thought": True}, {"text": "Use"}], "gemini"),
        gemini("3", "Removed"),
        gemini("4", "Signed in", "info"),
        gemini("5", "Rewound"),
        {"$rewindTo": "4"},
        {"$patch": {"updates": [{"id": "2", "content": ANSWERED}], "removeIds": ["3"]}},
    ],
    "copilot-cli:p1": [
        {"type": "session.start", "data": {"sessionId": "p1"}},
        {"type": "user.message", "data": {"content": "A skill", "source": "skill-pdf"}},
        {"type": "user.message", "data": {"content": ASKED}},
        {"type": "assistant.message", "data": {"content": "", "toolRequests": [{}]}},
        {"type": "tool.execution_complete", "data": {"result": {"content": "Output"}}},
        {"type": "assistant.message", "data": {"content": ANSWERED}},
    ],
    "cursor:any name": [
        {"role": "user", "message": {"content": "<rules>Be brief</rules>"}},
        {"role": "user", "message": {"content": f"<user_query>\n{ASKED}\n</user_query>"}},
        {"role": "assistant", "message": {"content": [{"type": "text", "text": ANSWERED}]}},
    ],
    "talk": [{"source": "talk", "speaker": speaker, "text": text} for speaker, text in PAIR],
}
CLAUDE_AI = {
    "uuid": "k1",
    "chat_messages": [
        {"sender": "human", "text": ASKED, "attachments": [{"extracted_content": "A file"}]},
        {"sender": "assistant", "text": "Hm", "content": [{"type": "thinking", "thinking": "Hm"}]},
        {"sender": "assistant", "text": "Hm", "content": [{"type": "text", "text": ANSWERED}]},
    ],
}
DOCUMENTS = {
    "chatgpt:t1": [chatgpt("t1", ASKED, ANSWERED)],
    "claude.ai:k1": [CLAUDE_AI],
    "gemini-cli:g1": GEMINI_HEAD
    | {"messages": [gemini("1", ASKED), gemini("2", ANSWERED, "gemini")]},
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "any name.txt"


def said(file):
    file = file if isinstance(file, ConversationFile) else ConversationFile(file)
    return {own.ref: [turn[:2] for turn in own.all_turns()] for own in file.read()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ref", LOGS)
def test_a_transcript_gives_only_what_was_said(path, ref, encoding):
    lines = "\n".join(json.dumps(record, ensure_ascii=False) for record in LOGS[ref])
    path.write_text(lines, encoding=encoding, newline="\r\n")
    assert said(path) == {ref: PAIR}


@pytest.mark.parametrize(("encoding", "indent"), [("utf-8", None), ("utf-8-sig", 1), ("utf-16", 4)])
@pytest.mark.parametrize("ref", DOCUMENTS)
def test_so_does_a_document_however_it_is_cut_into_chunks(path, ref, encoding, indent, monkeypatch):
    path.write_text(json.dumps(DOCUMENTS[ref], indent=indent, ensure_ascii=False), encoding)
    for size in range(4, 40):
        monkeypatch.setattr(streams, "_CHUNK_BYTES", size)
        assert said(path) == {ref: PAIR}


def test_packed_files_are_known_by_their_content(path):
    path.write_bytes(zstd.compress(write(path, *LOGS["codex:c1"]).read_bytes()))
    assert said(path) == {"codex:c1": PAIR}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", json.dumps([CLAUDE_AI]))
        archive.writestr("more/conversations-001.json", json.dumps(DOCUMENTS["chatgpt:t1"]))
        archive.writestr("users.json", '[{"uuid": "u"}]')
        archive.writestr("photo.png", b"\x89PNG\0\0")
    assert said(path) == {"claude.ai:k1": PAIR, "chatgpt:t1": PAIR}


def test_an_export_may_have_one_conversation_a_line(path):
    write(path, CLAUDE_AI, *DOCUMENTS["chatgpt:t1"])
    assert said(path) == {"claude.ai:k1": PAIR, "chatgpt:t1": PAIR}


def test_a_resumed_claude_session_is_neither_cut_nor_doubled(path):
    first = claude("u1", "One")
    queued = {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Three"}}
    blocks = [claude(text, text, "assistant", "B", reply="r") for text in ("Yes.", "And no.")]
    write(path, first, first, claude("u2", "Two\u2028lines", session="B"), *blocks, queued)
    assert said(path) == {
        "claude-code:A": [("user", "One")],
        "claude-code:B": [
            ("user", "Two\u2028lines"),
            ("assistant", "Yes.\n\nAnd no."),
            ("user", "Three"),
        ],
    }


def test_only_the_kept_and_visible_branch_of_a_chatgpt_tree_is_read(path):
    tree = chatgpt("t1", "Profile", "print(1)", ASKED, f"{ANSWERED}\ue200cite\ue202turn0\ue201")
    nodes = tree["mapping"]
    nodes["n1"]["message"]["metadata"] = {"is_visually_hidden_from_conversation": True}
    nodes["n2"]["message"]["recipient"] = "python"
    nodes["n3"]["message"]["content"]["parts"].append({"content_type": "image_asset_pointer"})
    nodes["n0"]["parent"] = "n4"
    nodes["other"] = chatgpt("", "", "", "", "Abandoned")["mapping"]["n4"]
    path.write_text(json.dumps([{"id": "t0"}, tree, chatgpt("t2", "Half \udc00 \ud83d!")]))
    assert said(path) == {
        "chatgpt:t1": PAIR,
        "chatgpt:t2": [("user", "Half \udc00 \ud83d!")],
        "": [],
    }


def test_opencode_gives_finished_text_and_marks_its_subagents(path):
    injected = {"type": "text", "text": "A file", "synthetic": True}
    opencode(path, "s1", "m1", "user", {"type": "text", "text": ASKED}, injected)
    parts = [{"type": kind, "text": ANSWERED} for kind in ("reasoning", "tool", "text")]
    streaming = {"type": "text", "text": "And", "time": {"start": 1}}
    opencode(path, "s1", "m2", "assistant", *parts, streaming)
    opencode(path, "s2", "m3", "user", parent="s1")
    assert said(path) == {"opencode:s1": PAIR, "opencode:s2": []}
    assert [own.is_aside for own in ConversationFile(path).read()] == [False, True]


@pytest.mark.parametrize("end", ["  ", ""])
def test_aiders_own_lines_are_told_from_the_assistants(path, end):
    answer = "The plan:\n\n#### First\nUse SQS.\n\n#### Second\n```\n> npm test\n#### x\n```"
    path.write_text(
        f"\n# aider chat started at 2026-03-02 10:00:00\n\n> Aider v1{end}\n\n#### /add a.py{end}\n"
        f"> Added a.py{end}\n\n#### /ask Which{end}\n#### queue?{end}\n\n{answer}\n\n"
        f"> Tokens: 5{end}\n\n#### Thanks{end}\n\n# aider chat started at 2026-03-02 11:00:00\n"
    )
    assert list(said(path).values()) == [
        [("user", "Which\nqueue?"), ("assistant", answer), ("user", "Thanks")]
    ]


def test_a_turns_file_may_interleave_its_sources(path):
    meeting = {"source": "b", "source_kind": "meeting", "ref": 17, "time": "2026-03-02T11:15+01:00"}
    write(path, {"source": "a", "text": "1"}, meeting | {"text": "2"}, {"source": "a", "text": "3"})
    read = [(own.kind, list(own.all_turns())) for own in ConversationFile(path).read()]
    assert [(kind, [turn.ref for turn in turns]) for kind, turns in read] == [
        ("conversation", ["0", "1"]),
        ("meeting", ["17"]),
    ]
    assert read[1][1][0].at.isoformat() == "2026-03-02T10:15:00+00:00"


@pytest.mark.parametrize(
    "fault", [{"source": ""}, {"time": "Friday"}, {"source_kind": "note"}, {"text": []}]
)
def test_a_bad_line_of_a_turns_file_is_named_before_any_turn_is_given(path, fault):
    write(path, {"source": "a", "text": "Fine"}, {"source": "b", "text": "Fine"} | fault)
    with pytest.raises(InvalidInputError, match="Line 2 of"):
        next(ConversationFile(path).read())


def test_no_rewind_undoes_going_off_the_record(path):
    turns = [gemini("1", ASKED), gemini("2", "Off the record: no"), {"$rewindTo": "2"}]
    write(path, GEMINI_HEAD, *turns, gemini("3", "Private"))
    assert said(path) == {"gemini-cli:g1": PAIR[:1]}


def test_a_growing_file_is_read_on_from_its_last_whole_line(path):
    padding = [claude(f"p{number}", "x" * 5_000, isMeta=True) for number in range(2)]
    write(path, padding[0], claude("u1", "One"), padding[1])
    file, line = ConversationFile(path, is_growing=True), json.dumps(claude("u2", "Two"))
    assert said(file) == {"claude-code:A": [("user", "One")]}
    # Were it read from the start, this would show.
    path.write_text(path.read_text().replace("One", "Uno") + line[:30])
    assert said(file) == {"claude-code:A": [("user", "One")]}
    path.write_text(f"{path.read_text()}{line[30:]}\n")
    assert said(file) == {"claude-code:A": [("user", "One"), ("user", "Two")]}
    write(path, claude("u3", "Anew"), *padding, *padding)
    assert said(file) == {"claude-code:A": [("user", "Anew")]}
    assert file.damaged_lines == 0


@pytest.mark.parametrize("content", [b"", b"\x89PNG", b"[core]\na = 1", b"[1]", b'{"a": 1}', b"{x"])
def test_another_file_is_in_no_known_format(path, content):
    path.write_bytes(content)
    with pytest.raises(UnknownFormatError):
        said(path)


def test_an_export_that_is_cut_short_says_so(path):
    whole = json.dumps([chatgpt("t1", ASKED), chatgpt("t2", ASKED)])
    for end in range(60, len(whole), 7):
        path.write_text(whole[:end])
        with pytest.raises(InvalidInputError, match="cut short"):
            said(path)


def test_a_file_past_the_limit_is_refused_at_once_even_when_zipped(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("conversations.json", json.dumps([CLAUDE_AI]))
        archive.infolist()[0].file_size = IMPORT_BYTES + 1
    with pytest.raises(TooLargeError, match="4 GiB"):
        next(ConversationFile(path).read())
    with write(path, claude("u1", "One")).open("ab") as file:
        file.truncate(IMPORT_BYTES + 1)
    with pytest.raises(TooLargeError, match="4 GiB"):
        next(ConversationFile(path).read())


def _spoiled(value, random):
    if random.random() < 0.06:
        return random.choice([None, 7, -1e300, True, "", "\ud83d\0", [], {}, [None], [{}]])
    if isinstance(value, dict):
        return {key: _spoiled(item, random) for key, item in value.items()}
    return [_spoiled(item, random) for item in value] if isinstance(value, list) else value


@given(st.randoms(use_true_random=True))
def test_a_field_of_any_type_gives_turns_or_an_explanation(tmp_path_factory, random):
    path = tmp_path_factory.getbasetemp() / "spoiled"
    for records in (*LOGS.values(), *([own] for own in DOCUMENTS.values())):
        write(path, *(_spoiled(record, random) for record in records))
        try:
            texts = [text for turns in said(path).values() for _, text in turns]
        except BeckiError as error:
            texts = [error.next_step]
        assert all(text.strip() for text in texts)
