"""Proposes a theme for the matter that dominates a note. One that comes back is proposed when it does."""

from collections import Counter
from collections.abc import Sequence

from wikifold.claims import Claim, Subject
from wikifold.config import PEOPLE, THEMES
from wikifold.extract.builtin.subjects import Told
from wikifold.extract.builtin.telling import Teller
from wikifold.language.cues import is_label
from wikifold.language.grammar import is_past
from wikifold.language.words import STOP_WORDS, terms
from wikifold.notes.model import Note
from wikifold.notes.topics import theme_title
from wikifold.text.patterns import lazy

_LEAST_SENTENCES = 6
_LEAST_REPEATS = 3
_LEAST_SHARE = 0.4
_PAIR = lazy(r"(?<![\w'’-])(?=([A-Za-z][a-z-]{2,30}|[A-Z]{2,5}) ([a-z]{3,30})\b)")


def dominant_theme(note: Note, told: Sequence[Told], claims: Sequence[Claim], teller: Teller) -> list[Claim]:
    """By its heading, or in a note without any by the two words that it keeps repeating."""
    placed = {n for c in claims if c.subject.tie != "home" and c.subject.kind != PEOPLE for n in c.passages}
    homeless = [each for each in told if each.chosen and each.chosen[0].passage.id not in placed]
    said = [(each, sentence) for each in told for sentence in each.sentences if sentence.worth]
    # The headings of an article only arrange it: History, Conclusion.
    by_heading = not note.external and any(each.matter.topic for each in told)

    def titles(each: Told, text: str) -> list[str]:
        return [theme_title(each.matter.topic)] if by_heading else _phrases(text)

    sizes = Counter(title for each, sentence in said for title in titles(each, sentence.text) if title)
    title, size = next(iter(sizes.most_common(1)), ("", 0))
    if size < max(_LEAST_SENTENCES if by_heading else _LEAST_REPEATS, _LEAST_SHARE * len(said)):
        return []
    if any(
        set(terms(title)) <= set(terms(claim.subject.name)) for claim in claims if claim.subject.tie != "home"
    ):
        return []
    about = (each for each in homeless if any(title in titles(each, s.text) for s in each.chosen))
    subject = Subject(THEMES, title, tie="named")
    return [teller.claim(each.matter, each.chosen, subject) for each in about]


def _phrases(text: str) -> list[str]:
    pairs = [pair for pair in _PAIR.findall(text) if all(map(_is_topical, pair))]
    return list(
        dict.fromkeys(
            f"{first if first.isupper() else first.capitalize()} {second}" for first, second in pairs
        )
    )


def _is_topical(word: str) -> bool:
    return word.lower() not in STOP_WORDS and not is_past(word.lower()) and not is_label(word)
