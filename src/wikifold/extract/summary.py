"""Sums up a page's lines: by choosing among them, or by a model whose sentences are checked."""

from collections import Counter
from collections.abc import Callable, Sequence

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import Config
from wikifold.language.words import terms

MOST_SENTENCES = 5
_SAME_POINT = 0.6


def sum_up(name: str, lines: Sequence[str], config: Config, on_wait: Callable[[], None]) -> Extraction:
    """Claims that cite the `lines`, oldest first, by index. Raises `ModelError`."""
    if config.model == "builtin":
        chosen = _chosen(lines)
        return Extraction(tuple(Claim(lines[at], (at,), Subject("", name)) for at in chosen))
    from wikifold.extract.llm.summary import checked_sentences

    on_wait()
    return checked_sentences(name, lines, config, MOST_SENTENCES)


def _chosen(lines: Sequence[str]) -> list[int]:
    """The newest line, then recent lines on recurring subjects, each point once."""
    words = [set(terms(line)) for line in lines]
    spread = Counter(word for found in words for word in found)
    # A word in nearly every line is the page's own name.
    recurring = {word for word, number in spread.items() if 1 < number <= max(2, 0.6 * len(lines))}

    def worth(at: int) -> tuple[bool, float]:
        shared = len(words[at] & recurring) / (len(words[at]) + 2)
        return at == len(lines) - 1, shared + at / len(lines) + min(len(words[at]), 12) / 24

    chosen: list[int] = []
    for at in sorted(range(len(lines)), key=worth, reverse=True):
        repeats = any(len(words[at] & words[o]) > _SAME_POINT * len(words[at] | words[o]) for o in chosen)
        if not repeats and len(chosen) < MOST_SENTENCES:
            chosen.append(at)
    return sorted(chosen, reverse=True)
