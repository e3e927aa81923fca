"""A model's short answer to a question, from the passages that a search finds."""

from collections.abc import Callable, Sequence

from wikifold.claims import Extraction
from wikifold.config import Config


def answer(
    question: str, look_up: Callable[[Sequence[str], int], Sequence[str]], config: Config
) -> Extraction:
    """Checked sentences, which cite by index what `look_up` gave last. Raises `ModelError`.

    `look_up` takes the model's own searches and a number of characters, and gives masked passages.
    """
    from wikifold.extract.llm.answer import checked_answer

    return checked_answer(question, look_up, config)
