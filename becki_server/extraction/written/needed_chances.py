"""How sure the heads must be of a commit's sentence: the more that it offers, the less."""

import re
from collections.abc import Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.written.features import Features
from becki_server.extraction.written.grounds import argues
from becki_server.extraction.written.owners import predicts_behaviour
from becki_server.extraction.written.prose import Sentence

# For each kind, the chance needed with one of these cues. The first to match counts.
_Steps = Sequence[tuple[str, float]]
_STEPS: dict[Kind, _Steps] = {
    Kind.DECISION: (
        ("we_chose", 0.1),
        (
            "decided scope refrains chose over switch withdraw favour policy replace+tooling "
            "instead+tooling instead+reason body:reason body:upkeep body:pain",
            0.15,
        ),
        ("instead replace weighed trade upkeep", 0.35),
        ("", 0.55),
    ),
    Kind.DEAD_END: (
        ("we_tried revert gave_up no_gain never_worked back", 0.2),
        ("went_back+harm at_first+but turned_out+harm", 0.3),
        ("", 0.5),
    ),
    Kind.COMMITMENT: (
        ("later_change later deadline plan will_be_done", 0.3),
        ("", 0.95),
    ),
    Kind.OPEN_LOOP: (
        ("for_now temporary disabled+until workaround+until awaits undo_later", 0.2),
        ("todo short_of still_needs unfinished unknown someday still_wrong", 0.22),
        ("put_off work_left", 0.35),
        ("", 0.6),
    ),
}
_LEAST_IN_A_BARE_SUBJECT = 0.2
_LEAST_IN_A_SQUASHED_STEP = 0.6
# The account of a bug is full of the words of choice.
_LEAST_FOR_DECISION_IN_A_FIX = 0.3
_FIX = re.compile(r"(?:\S{1,40}: )?(?:fix|correct|prevent|ensure)", re.IGNORECASE)


def needed_chances(
    sentences: Sequence[Sentence], number: int, features: Features
) -> dict[Kind, float]:
    """For the kinds that sentence `number` may be."""
    sentence = sentences[number]
    if sentence.is_squashed and sentence.is_bullet:
        return {}
    has_body = any(not (each.is_subject or each.is_squashed) for each in sentences)
    steps, least = dict(_STEPS), dict.fromkeys(_STEPS, 0.0)
    if not has_body and not argues(sentence.text):
        least = dict.fromkeys(_STEPS, _LEAST_IN_A_BARE_SUBJECT)
    if _FIX.match(sentences[0].text) and "<we_chose>" not in features:
        least[Kind.DECISION] = _LEAST_FOR_DECISION_IN_A_FIX
    if sentence.is_squashed:
        least = dict.fromkeys(_STEPS, _LEAST_IN_A_SQUASHED_STEP)
    if predicts_behaviour(sentence.text):
        del steps[Kind.COMMITMENT]
    return {kind: max(_first_match(own, features), least[kind]) for kind, own in steps.items()}


def _first_match(steps: _Steps, features: Features) -> float:
    return next(
        chance
        for cues, chance in steps
        if not cues or any(f"<{cue}>" in features for cue in cues.split())
    )
