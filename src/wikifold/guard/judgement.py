"""Statements that no rule can clear: a person decides whether they belong in the wiki."""

from functools import lru_cache

from wikifold.guard.cues import Cues
from wikifold.guard.view import view_of

JOB_CANDIDATE = "job candidate"
PATIENT = "patient or client"
UNDISCLOSED = "undisclosed plan or date"
NEWS = _DECISION, _LEGAL, _INCIDENT = "personnel or deal decision", "legal matter", "incident"

_REASONS = {
    "guard_held.candidate": JOB_CANDIDATE,
    "guard_held.patient": PATIENT,
    "guard_held.undisclosed": UNDISCLOSED,
    "guard_held.personnel": _DECISION,
    "guard_held.deal": _DECISION,
    "guard_held.personal": "health or family matter",
    "guard_held.legal": _LEGAL,
    "guard_held.incident": _INCIDENT,
}
_DELICATE = Cues(*_REASONS)
_HARMLESS = Cues("guard_held.harmless")


@lru_cache(maxsize=4096)
def judgement_call(text: str) -> str:
    """Why a reviewer must decide on this line or title, in words that repeat nothing of it; or ""."""
    words = " ".join(view_of(text).cased.split())
    # Only the harmless phrase is set aside, so that it clears nothing else in the sentence.
    return _REASONS.get(_DELICATE.entry_in(words) and _DELICATE.entry_in(_HARMLESS.without(words)), "")
