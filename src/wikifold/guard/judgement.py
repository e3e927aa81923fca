"""Statements that no rule can clear: a person decides whether they belong in the wiki."""

from functools import lru_cache
from math import exp

from wikifold.guard.cues import Cues
from wikifold.guard.scorer import is_english, scores
from wikifold.guard.view import view_of

JOB_CANDIDATE = "job candidate"
PATIENT = "patient or client"
UNDISCLOSED = "undisclosed plan or date"
NEWS = _DECISION, _LEGAL, _INCIDENT = "personnel or deal decision", "legal matter", "incident"

_REASONS = {
    "candidate": JOB_CANDIDATE,
    "patient": PATIENT,
    "undisclosed": UNDISCLOSED,
    "personnel": _DECISION,
    "deal": _DECISION,
    "personal": "health or family matter",
    "legal": _LEGAL,
    "incident": _INCIDENT,
}
_DELICATE = Cues(*(f"guard_held.{topic}" for topic in _REASONS))
_HARMLESS = Cues("guard_held.harmless")
# The scorer's log odds against harmless talk.
_SURE, _LIKELY, _NEGLIGIBLE = 3.0, 1.0, -2.0
_FEWEST_WORDS = 4


@lru_cache(maxsize=4096)
def judgement_call(text: str) -> str:
    """Why a reviewer must decide on this line or title, in words that repeat nothing of it; or ""."""
    words = " ".join(view_of(text).cased.split())
    # Only the harmless phrase is set aside, so that it clears nothing else in the sentence.
    if entry := _DELICATE.entry_in(words) and _DELICATE.entry_in(_HARMLESS.without(words)):
        return _REASONS[entry.partition(".")[2]]
    return _scored_above(text, _SURE)


def likely_call(text: str) -> str:
    """The same for a sentence of a note, where a wrong hold costs only a question.

    It calls nobody a candidate or patient, since that would hide all else that is said of them.
    """
    reason = _scored_above(text, _LIKELY)
    return {JOB_CANDIDATE: _DECISION, PATIENT: _REASONS["personal"]}.get(reason, reason)


def _scored_above(text: str, least: float) -> str:
    """The likeliest reason, if all topics together are likely enough. The scorer knows only English."""
    words = view_of(text).cased
    scored = scores(words) if words.count(" ") + 1 >= _FEWEST_WORDS else {}
    by_topic = {topic: odds for topic, odds in scored.items() if topic in _REASONS and odds > _NEGLIGIBLE}
    if sum(exp(min(odds, least + 1)) for odds in by_topic.values()) <= exp(least) or not is_english(words):
        return ""
    return _REASONS[max(by_topic, key=by_topic.__getitem__)]
