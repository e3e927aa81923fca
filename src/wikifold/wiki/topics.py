"""A line opens with its matter's topic, `Depot lease: …`, and that is how a matter is known again."""

from functools import lru_cache

from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import terms
from wikifold.text.patterns import lazy

_QUESTION_MARKS = ("?", "？")
_END = lazy(r": |(?<=[?？]) ")
_GIVES_UP = lazy("(?i)" + any_pattern("entries.gives_up"))
_LONGEST = 130
_SAME_SHARE = 0.7


def with_topic(topic: str, words: str) -> str:
    if not topic:
        return words
    return f"{topic} {words}" if topic.endswith(_QUESTION_MARKS) else f"{topic}: {words}"


def topic_of(text: str) -> str:
    """A line that has no topic may give a speaker here, which matches no topic."""
    end = _END.search(text, 0, _LONGEST)
    return text[: end.start()] if end else ""


def same_topic(one: str, other: str) -> bool:
    """`Spring fair` comes back as `Spring fair 2027`, but `Gateway 2` never as `Gateway 3`."""
    (words, numbers), (other_words, other_numbers) = _parts(one), _parts(other)
    if not (words and other_words) or (numbers and other_numbers and numbers != other_numbers):
        return False
    return len(words & other_words) >= _SAME_SHARE * len(words | other_words)


def reverses(later: str, earlier: str) -> bool:
    """Whether `later` gives up what `earlier` chose, as `scrap Stripe` and `Mollie instead of Stripe` do."""
    ended, refused = ([set(terms("".join(x))) for x in _GIVES_UP.findall(text)] for text in (later, earlier))
    return any(2 * len(thing & set(terms(earlier)).difference(*refused)) > len(thing) for thing in ended)


@lru_cache(maxsize=4096)
def _parts(topic: str) -> tuple[frozenset[str], frozenset[str]]:
    words = frozenset(term for term in terms(topic) if not term.isdigit())
    return words, frozenset("".join(char if char.isdigit() else " " for char in topic).split())
