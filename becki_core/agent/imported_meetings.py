"""Sending a meeting's transcript that another tool wrote."""

from collections import Counter
from datetime import UTC, datetime

from becki_core.agent.conversations.sending import MEETINGS, TURNS
from becki_core.client.api import Api
from becki_core.client.credentials import not_sent
from becki_core.meetings.delivery import passages_of
from becki_core.model.errors import ConflictError
from becki_core.model.exports import ALREADY_THERE, LEFT_OUT
from becki_core.model.kinds import SourceKind
from becki_core.model.meetings import DEFAULT_PROJECT
from becki_core.model.projects import ProjectIdentity
from becki_core.model.sources import Source, screen_name, screen_source
from becki_core.sources.meetings import Transcript

# Counted beside LEFT_OUT.
FORGOTTEN = "forgotten"
# Every copy of a transcript is its first version, and so older than any change made in the vault.
_FIRST_VERSION = datetime(2000, 1, 1, tzinfo=UTC)


def send_transcript(
    api: Api, transcript: Transcript, project: str | None, *, corrects_date: bool
) -> Counter[str]:
    """The import's counts. One that the vault has is sent again only if it `corrects_date`."""
    identity = ProjectIdentity(screen_name(project or "") or DEFAULT_PROJECT)
    if not api.may_send(SourceKind.MEETING, identity.name):
        raise not_sent(SourceKind.MEETING)
    rules = api.known_rules()
    if reason := rules.stops(identity):
        raise ConflictError(reason, "Then import it again.")
    admitted = rules.admit(_source(transcript))
    source = admitted and screen_source(admitted)
    if not (source and source.passages):
        return Counter({LEFT_OUT: 1})
    name = api.register_project(identity)
    is_new = bool(api.unknown_refs(name, source.kind, [source.ref]))
    if not (is_new or api.find_meeting(source.ref)):
        return Counter({LEFT_OUT: 1, FORGOTTEN: 1})
    if is_new or corrects_date:
        api.store_sources(name, [source])
    if not is_new:
        return Counter({ALREADY_THERE: 1})
    if api.unknown_refs(name, source.kind, [source.ref]):
        # Sentence by sentence, unless a rule has come meanwhile.
        return Counter({LEFT_OUT: 1, FORGOTTEN: int(api.known_rules() == rules)})
    turns = len({passage.ref for passage in source.passages})
    counts = Counter({MEETINGS: 1, TURNS: turns, "sources": 1, "passages": len(source.passages)})
    counts[LEFT_OUT] = len(transcript.turns) - turns
    return counts


def _source(transcript: Transcript) -> Source:
    return Source(
        SourceKind.MEETING,
        transcript.meeting_id,
        transcript.started_at,
        passages_of(transcript.turns, transcript.started_at),
        title=transcript.title,
        modified_at=_FIRST_VERSION,
    )
