"""What must not leave the inbox, and what must not reach a model."""

from wikifold.guard.credentials import find_credentials
from wikifold.guard.judgement import JOB_CANDIDATE, PATIENT, judgement_call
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
    "judgement_call",
]
