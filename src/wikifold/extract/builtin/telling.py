"""Tells a matter in one line: its topic, then its best sentences, with the tasks last."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from wikifold.claims import LINE_TYPES, OWN_WORDS, Claim, Subject
from wikifold.extract.builtin.sentences import Sentence
from wikifold.extract.builtin.tidy import as_sentence
from wikifold.language.grammar import VERBS, has_clause
from wikifold.language.vocabulary import any_pattern, phrase_set, written
from wikifold.language.words import is_unspaced, terms
from wikifold.notes.matters import Matter
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import SPECULATION
from wikifold.wiki.topics import with_topic

LONGEST_LINE = 450
_MOST_NEEDED = 3
_REPEATED = 0.8
_PHASE_CHANGE = lazy(any_pattern("grammar.phase_change"), re.IGNORECASE)
# What any reader understands, for a language that has no data file.
_NEUTRAL = {
    "said": "{who}: “{words}”", "quoted": "{who}: “{words}”", "wrote": "{who}: “{words}”",
    "decided": "{words}",
    "task": "☐ {words}", "task_of": "☐ {who}: {words}", "done": "✓ {words}", "done_by": "✓ {who}: {words}",
}  # fmt: skip


class Teller(NamedTuple):
    language: str
    is_safe: Callable[[str], bool]
    """Sentences that are harmless apart may give a figure away together."""
    verbatim: bool = False

    def choose(
        self, matter: Matter, sentences: Sequence[Sentence], least: float, limit: int
    ) -> list[Sentence]:
        """The best that fit, each with what it needs, in the order in which they are told."""
        chosen: list[Sentence] = []
        room = limit * 2 // 3 if is_unspaced(sentences[0].text) else limit
        for sentence in sorted((s for s in sentences if s.worth >= least), key=lambda s: -s.worth):
            added = [each for each in dict.fromkeys(_with_needs(sentence)) if each not in chosen]
            if not added or len(added) > _MOST_NEEDED + 1 or _repeats(sentence, chosen):
                continue
            if sum(len(each.text) for each in (*chosen, *added)) > max(room, LONGEST_LINE * (not chosen)):
                continue
            trial = _in_order([*chosen, *added])
            if len(self.text(matter, trial)) <= (room if chosen else LONGEST_LINE + 10):
                chosen = trial
        while chosen and not self.is_safe(self.text(matter, chosen)):
            weakest = min(chosen, key=lambda s: s.worth)
            chosen = [each for each in chosen if weakest not in _with_needs(each)]
        return chosen

    def claim(self, matter: Matter, chosen: Sequence[Sentence], subject: Subject, text: str = "") -> Claim:
        best = max(chosen, key=lambda sentence: sentence.worth)
        titles = [matter.heading] * bool(matter.topic) + [at for s in chosen for _, at in s.place.leads]
        passages = (best.passage.id, *(n for s in chosen for n in (s.passage.id, *s.evidence)), *titles)
        rest = sum(sentence.worth for sentence in chosen) - best.worth
        return Claim(
            text or self.text(matter, chosen),
            tuple(dict.fromkeys(passages)),
            subject,
            min(
                (sentence.type for sentence in chosen if sentence.worth),
                key=LINE_TYPES.index,
                default="remark",
            ),
            round(min(1.0, 0.7 * best.worth + 0.1 * min(rest, 2)), 3),
            topic=matter.topic,
            check=OWN_WORDS,
        )

    def text(self, matter: Matter, chosen: Sequence[Sentence]) -> str:
        if self.verbatim:
            return " ".join(sentence.text for sentence in chosen)
        parts, told = [], set(terms(matter.topic))
        for leads, under in groupby(chosen, lambda sentence: sentence.place.leads):
            sentences = list(under)
            names = [name for name, _ in leads if not told.issuperset(terms(name))]
            told.update(term for name in names for term in terms(name))
            parts.append(
                "".join(f"{name} – " for name in names[:1] + names[1:][-1:]) + self._turns(sentences)
            )
        return with_topic(matter.topic, _joined(parts)) + _phase(chosen)

    def written_by(self, author: str, chosen: Sequence[Sentence]) -> str:
        return self._put("wrote", author, _joined([as_sentence(sentence.text) for sentence in chosen]))

    def _turns(self, sentences: list[Sentence]) -> str:
        turns = groupby(sentences, lambda s: (s.speaker, s if s.is_listed_task or s.passage.ticked else None))
        spoken = [list(turn) for _, turn in turns]
        runs_on = [not following[0].speaker for following in spoken[1:]] + [False]
        return _joined(list(map(self._turn, spoken, runs_on)))

    def _turn(self, turn: list[Sentence], runs_on: bool) -> str:
        """Where the note-taker's own words run on, quotation marks show how far the speaker's go."""
        first, who = turn[0], turn[0].speaker
        words = _joined(
            [_marked(sentence, leads_in=sentence.needs in turn[at + 1 :]) for at, sentence in enumerate(turn)]
        )
        verb = "".join(first.wording.words[:1])
        is_personal = any(s.cues["first_person"] or s.cues["second_person"] for s in turn)
        who = "" if who and first.text.startswith(f"{who.split()[0]} ") and not is_personal else who
        if first.passage.ticked:
            return self._put("done_by" if who else "done", who, words)
        goes_on = verb in phrase_set("prose.stance_verbs") or (
            verb in ("will", "to") and first.type == "task"
        )
        if who and goes_on and not is_personal:
            return f"{who} {words[0].lower()}{words[1:]}"
        if first.is_listed_task and who and verb in VERBS and written("line.owes", self.language or "en"):
            return written("line.owes", self.language or "en").format(
                who=who, words=words[0].lower() + words[1:]
            )
        is_owed = first.is_listed_task or (who and first.type == "task" and not has_clause(first.wording))
        if is_owed and not (is_personal and who) and not _names_its_owner(first):
            return self._put("task_of" if who else "task", who, words)
        if who and not _names_its_owner(first):
            return self._put("quoted" if is_personal or runs_on else "said", who, words)
        return (
            self._put("decided", "", words) if first.place.decided and not first.cues["decision"] else words
        )

    def _put(self, form: str, who: str, words: str) -> str:
        """Terse English has too few small words to be told from an unknown language."""
        language = "ja" if self.language == "ja" and is_unspaced(words) else self.language
        pattern = written(f"line.{form}", language or ("en" if words.isascii() else "")) or _NEUTRAL[form]
        return pattern.format(who=who, words=words.removesuffix("。") if pattern.endswith("」") else words)


def _with_needs(sentence: Sentence) -> Iterator[Sentence]:
    each: Sentence | None = sentence
    for _ in range(_MOST_NEEDED + 3):
        if each is None:
            return
        yield each
        each = each.needs


def _repeats(sentence: Sentence, chosen: Sequence[Sentence]) -> bool:
    own = sentence.wording.terms
    return any(len(own & other.wording.terms) >= _REPEATED * len(own) and len(own) > 2 for other in chosen)


def _in_order(chosen: list[Sentence]) -> list[Sentence]:
    needed = {sentence.needs for sentence in chosen}
    return sorted(chosen, key=lambda s: (s.is_listed_task and s not in needed and not s.needs, s.passage.id))


def _names_its_owner(sentence: Sentence) -> bool:
    return sentence.type == "task" and bool(
        re.match(r"@?[A-Z][\w.'-]*(?: (?:and )?[A-Z][\w'-]*){0,3} (?:to|will) ", sentence.text)
    )


def _marked(sentence: Sentence, *, leads_in: bool) -> str:
    if leads_in and sentence.text.endswith(":"):
        return f"{as_sentence(sentence.text)[:-1]}:"
    is_guess = sentence.cues["hedge"] and not sentence.cues["decision"] and not sentence.speaker
    return as_sentence(sentence.text) + f" {SPECULATION}" * bool(is_guess)


def _joined(parts: list[str]) -> str:
    return "".join(part if part.endswith(("。", "」")) else f"{part} " for part in parts).rstrip()


def _phase(chosen: Sequence[Sentence]) -> str:
    """A change of phase is stated outright, when it has happened."""
    for sentence in chosen:
        text = sentence.text
        may_hold_one = ("from " in text and " to " in text) or "→" in text or "->" in text
        change = _PHASE_CHANGE.search(text) if may_hold_one and "status:" not in text.lower() else None
        if change and not (sentence.cues["undone"] or sentence.cues["hedge"]):
            before, after = (phase.lower() for phase in change.groups() if phase)
            return f" status: {before} → {after}"
    return ""
