"""What must not leave the inbox, and what must not reach a model."""

from wikifold.guard.credentials import find_credentials
from wikifold.guard.judgement import JOB_CANDIDATE, PATIENT, judgement_call
from wikifold.guard.marked import is_wholly_marked
from wikifold.guard.marks import has_marked_name
from wikifold.guard.masking import Guard, Masked
from wikifold.guard.view import WITHHELD, Span

__all__ = [
    "JOB_CANDIDATE",
    "PATIENT",
    "WITHHELD",
    "Guard",
    "Masked",
    "Span",
    "find_credentials",
    "has_marked_name",
    "is_wholly_marked",
    "judgement_call",
]
