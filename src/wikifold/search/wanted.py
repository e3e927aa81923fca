"""What sort of answer a question wants, and whether a passage has one beside the question's words."""

from collections.abc import Iterator, Sequence, Set

from wikifold.config import PEOPLE
from wikifold.guard import WITHHELD
from wikifold.language.given import DATE, given_values
from wikifold.language.grammar import is_everyday
from wikifold.language.sentences import sentences
from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.language.words import STOP_WORDS, terms, tokens
from wikifold.search.rows import SearchEntry
from wikifold.text.patterns import lazy
from wikifold.wiki.topics import topic_of

_ASKS = {
    sort: lazy(f"(?i){any_pattern(f'asking.{sort}')}") for sort in ("firm", "who", "figure", "why", "when")
}
_REASON = lazy(f"(?i){any_pattern('asking.reason')}")
_CAPITALISED = lazy(r"\b[A-ZÀ-Þ][a-zß-ÿ]+|\b[A-Z]{2,}\b")
_UNNAMED = lazy(rf"(?i)@\w|\b{any_phrase('tasks.first_person')}\b")


class Wanted:
    def __init__(self, question: str, asked: Sequence[Set[str]], people: Set[str]) -> None:
        """`asked` has the terms of each thing that it asks about, and `people` the words of known names."""
        self.sort = next((sort for sort, asks in _ASKS.items() if asks.search(question.strip())), "")
        # A date or a reason is told in too many ways to say that there is none.
        self.is_strict = self.sort in ("firm", "who", "figure")
        self._asked, self._people, self._own = asked, people, set(terms(question))
        counted = _ASKS["figure"].sub("", question.strip()).split()[:1] if self.sort == "figure" else []
        self._counted = set(terms("".join(counted)))

    def share_in(self, entry: SearchEntry) -> float:
        """How much of the question stands in or above the best sentence that has such an answer."""
        above = set(terms(f"{entry.title} {entry.names} {topic_of(entry.text)}"))
        is_someone = self.sort == "who" and entry.kind == PEOPLE and self._own.isdisjoint(terms(entry.names))
        said = [set(terms(part)) for part in _parts(entry.text) if is_someone or self._has_answer(part)]
        if any(self._counted & own for own in said):  # A figure for the very thing may well be the one.
            return 1
        counts = (
            sum(not each.isdisjoint(own | above) for each in self._asked)
            for own in said
            if any(not each.isdisjoint(own) for each in self._asked)
        )
        return max(counts, default=0) / max(1, len(self._asked))

    def _has_answer(self, sentence: str) -> bool:
        if self.sort == "figure":
            return WITHHELD in sentence or any(value.kind == "amount" for value in given_values(sentence))
        if self.sort == "firm":
            return any(name not in self._people for name in self._names(sentence))
        if self.sort == "who":
            jotted = {word.title() for word in tokens(sentence) if self._own.isdisjoint(terms(word))}
            return any(self._names(sentence)) or bool(jotted & self._people or _UNNAMED.search(sentence))
        return bool(self.sort and (_REASON if self.sort == "why" else DATE).search(sentence))

    def _names(self, sentence: str) -> Iterator[str]:
        for word in _CAPITALISED.findall(DATE.sub("", sentence)):
            is_plain = word.lower() in STOP_WORDS or is_everyday(word.lower())
            if (word in self._people or not is_plain) and self._own.isdisjoint(terms(word)):
                yield word


def _parts(text: str) -> list[str]:
    return [sentence for bullet in text.split(" / ") for sentence in sentences(bullet)]
