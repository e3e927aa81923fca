"""A model's short answer to a question, from the passages that a search found."""

from collections.abc import Sequence

from wikifold.claims import Extraction
from wikifold.config import Config


def answer(question: str, passages: Sequence[str], config: Config) -> Extraction:
    """Checked sentences that cite the masked `passages`, best first, by index. Raises `ModelError`."""
    from wikifold.extract.llm.summary import checked_answer

    return checked_answer(question, passages, config)
