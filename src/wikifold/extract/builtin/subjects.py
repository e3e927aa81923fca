"""Where a matter goes: to the page that it names, its theme or the note's home, and to whoever acts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from wikifold.claims import Claim, Subject
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.extract.builtin.mentions import Mentions, Named
from wikifold.extract.builtin.sentences import Sentence
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.language.cues import heading_cues
from wikifold.language.words import terms
from wikifold.notes.home import Setting
from wikifold.notes.matters import Matter
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.themes import GOOD_FIT, Words, fit, hints, likely_themes

_MOST_NEWCOMERS = 2
_MOST_POOLED = 3
_OPENING_WORDS = 8
_OWN_PART = 300
_LEAST_DEED = 0.6
_LEAST_REMARK = 0.68
_DEEDS = ("decision", "change", "task", "done")


class Told(NamedTuple):
    matter: Matter
    sentences: list[Sentence]
    chosen: list[Sentence]
    """Those of its own line. None, when nothing in it is worth one."""


class Subjects:
    def __init__(
        self,
        note: Note,
        catalog: Catalog,
        setting: Setting,
        mentions: Mentions,
        teller: Teller,
        *,
        brief: bool,
    ) -> None:
        self._note, self._catalog, self._setting = note, catalog, setting
        self._mentions, self._teller, self._brief = mentions, teller, brief

    def claims(self, told: Sequence[Told]) -> list[Claim]:
        by_topic: dict[object, list[Told]] = defaultdict(list)
        for each in told:
            by_topic[each.matter.topic or id(each)].append(each)
        claims: list[Claim] = []
        for same_topic in by_topic.values():
            theme = self._fitting_theme(same_topic)
            for each in same_topic:
                claims += map(self._in_context, self._claims(each, self._theme(each, theme)))
        return claims if self._brief else self._with_few_newcomers(claims)

    def _claims(self, told: Told, theme: Subject | None) -> list[Claim]:
        """The matter's line for each page that it is about, then their own part for those who act in it."""
        matter, chosen = told.matter, told.chosen
        parts = list(self._parts(told))
        if not chosen:
            return parts
        about = self._in_topic(told) or self._in_the_title(THEMES)
        # A home that is a theme is named by every note of its series, so a matter may have another besides.
        has_theme = any(s.kind == THEMES and (THEMES, s.name) != self._setting.home for s in about)
        themes = [] if has_theme else self._themes(told, theme)
        elsewhere = {n for claim in parts if claim.subject.kind == ENTITIES for n in claim.passages}
        is_placed = about or themes or all(sentence.passage.id in elsewhere for sentence in chosen)
        if not (has_theme or themes):
            themes = self._hinted_theme(told)
        home = self._home(about, is_placed=bool(is_placed))
        return [
            *(self._teller.claim(matter, chosen, subject) for subject in (*about, *themes, *home)),
            *parts,
        ]

    def _in_context(self, claim: Claim) -> Claim:
        """Away from the other side's page and its people's, a jotting from a call says whose call it was."""
        side, subject = self._setting.counterpart, claim.subject
        is_away = side and subject.kind != PEOPLE and subject.name != side and not self._note.external
        if not is_away or claim.topic or side.split()[0] in claim.text:
            return claim
        return replace(claim, text=f"{side} – {claim.text}")

    def _with_few_newcomers(self, claims: list[Claim]) -> list[Claim]:
        """A long meeting of many proposes pages for the few who did most. The others' turn comes."""
        if self._setting.is_small:
            return claims
        weights = Counter[str]()
        for claim in claims:
            subject = claim.subject
            if (
                subject.kind == PEOPLE
                and subject.tie != "mention"
                and not self._catalog.named(subject.name, PEOPLE)
            ):
                weights[subject.name] += round(100 * claim.score)
        later = {name for name, _ in weights.most_common()[_MOST_NEWCOMERS:]}
        return [
            replace(c, subject=replace(c.subject, tie="mention")) if c.subject.name in later else c
            for c in claims
        ]

    def _home(self, about: Sequence[Subject], *, is_placed: bool) -> list[Subject]:
        """All that was said in a call is about the other side, whichever theme it also has."""
        if self._setting.counterpart and not any(subject.kind == ENTITIES for subject in about):
            return [Subject(ENTITIES, self._setting.counterpart, tie="named")]
        has_home = not (is_placed or self._note.is_chat or self._note.verbatim or self._note.external)
        return [Subject(*self._setting.home, tie="home")] if has_home else []

    def _in_topic(self, told: Told) -> list[Subject]:
        """The organisations and themes that the matter's titles link or name."""
        leads = (lead for sentence in told.chosen for lead in sentence.place.leads[:1])
        titles = dict.fromkeys(((told.matter.topic, told.matter.heading), *leads))
        found = []
        for title, number in (pair for pair in titles if pair[0]):
            named = self._mentions.in_passage(title, self._note.passages[number])
            found += [
                n.subject
                for n in named
                if n.subject.kind != PEOPLE and (not n.is_new or self._is_discussed(n))
            ]
            found += self._named_themes(title)
            if self._brief and [(n.subject.kind, n.end - n.start) for n in named] == [(PEOPLE, len(title))]:
                employer = self._setting.employer_of(named[0].subject.name)
                found += [named[0].subject, *[Subject(ENTITIES, employer)] * bool(employer)]
        return list(dict.fromkeys(replace(subject, tie="named") for subject in found))

    def _in_the_title(self, kind: str) -> list[Subject]:
        note = self._note
        stated = [name for hinted, name in note.hints if hinted == kind]
        stated += [tag for tag in note.tags if self._catalog.named(tag, kind)]
        named = (
            *(Subject(kind, self._page_name(name, kind)) for name in stated),
            *self._named_themes(note.title),
        )
        return [replace(subject, tie="named") for subject in named]

    def _page_name(self, name: str, kind: str) -> str:
        return next((page.name for page in self._catalog.named(name, kind)), name)

    def _named_themes(self, text: str) -> list[Subject]:
        pages = (self._catalog.page(mention.ids[0]) for mention in self._catalog.mentions(text, THEMES))
        return [Subject(THEMES, page.name) for page in pages if page]

    def _theme(self, told: Told, of_topic: Subject | None) -> Subject | None:
        """The topic decides, then a lesser title, then all that is said, then how a bullet opens."""
        if not told.chosen or (of_topic and of_topic.tie == "named"):
            return of_topic
        leads = {name for sentence in told.chosen for name, _ in sentence.place.leads[:1]}
        first = next(iter(told.sentences), told.chosen[0])
        opening = first.text.split()[:_OPENING_WORDS] if first.passage.item and not told.matter.topic else ()
        return (
            self._titled(min(leads) if len(leads) == 1 else "") or of_topic or self._titled(" ".join(opening))
        )

    def _titled(self, title: str) -> Subject | None:
        best = _best_fit(self._likely_themes, Words(title), Words("")) if title else None
        return Subject(THEMES, best.name) if best else None

    def _fitting_theme(self, same_topic: Sequence[Told]) -> Subject | None:
        """All that is said on one topic has one theme. The topic's own words decide before the rest do."""
        chosen = [sentence for each in same_topic for sentence in each.chosen]
        leads = " ".join(dict.fromkeys(name for sentence in chosen for name, _ in sentence.place.leads[:1]))
        topic = Words(same_topic[0].matter.topic or leads)
        body = Words(" ".join((leads, *(sentence.text for sentence in chosen))))
        by_topic = {page: fit(page, topic, Words("")) for page in self._likely_themes if chosen}
        pages = [page for page in by_topic if by_topic[page] >= GOOD_FIT]
        is_scattered = not pages and len(same_topic) > _MOST_POOLED
        if is_scattered:
            return None
        telling = self._telling(topic.text)
        hinted = [page for page in by_topic if hints(page, telling, self._whole_note)]
        best = _best_fit(pages or hinted or by_topic, topic, body)
        return Subject(THEMES, best.name, tie="named" if pages else "loose") if best else None

    def _themes(self, told: Told, fitting: Subject | None) -> list[Subject]:
        """The theme that fits, and any other that the line itself names."""
        named = self._named_themes(" ".join(sentence.text for sentence in told.chosen))
        named = [subject for subject in named if self._brief or (" " in subject.name and not fitting)]
        by_name = {subject.name: subject for subject in (*named[:2], *filter(None, [fitting]))}
        return list(by_name.values())

    def _hinted_theme(self, told: Told) -> list[Subject]:
        """In a topic or a brief note, one word is a fair sign, as `samples` is of `Sample archive`."""
        line = " ".join((told.matter.topic, *(sentence.text for sentence in told.chosen)))
        for words in map(self._telling, (line, self._note.title) if self._brief else (told.matter.topic,)):
            signs = {page: hints(page, words, self._whole_note) for page in self._likely_themes}
            best = [page for page, count in signs.items() if count and count == max(signs.values())]
            if best:
                return [Subject(THEMES, page.name) for page in best[:2]]
        return []

    def _telling(self, text: str) -> Words:
        words = Words(text)
        for term in self._everywhere:
            del words.counts[term]
        return words

    @cached_property
    def _everywhere(self) -> set[str]:
        """The group's own name, or a word in many of a long note's topics, is no sign of one theme."""
        topics = {passage.topics[-1] for passage in self._note.passages if passage.topics and not self._brief}
        spread = Counter(term for topic in topics for term in set(terms(topic)))
        title = self._note.title
        own_name = terms(title) if heading_cues(title)["group"] else ()
        return {*own_name, *(term for term, count in spread.items() if count >= max(3, len(topics) / 5))}

    @cached_property
    def _whole_note(self) -> Words:
        return Words(" ".join(passage.text for passage in self._note.passages))

    @cached_property
    def _likely_themes(self) -> list[Page]:
        text = " ".join(passage.text for passage in self._note.passages)
        pages = [page for page in self._catalog.pages(THEMES) if (THEMES, page.name) != self._setting.home]
        return likely_themes(pages, text)

    def _parts(self, told: Told) -> Iterator[Claim]:
        """For a person or an organisation, the sentences that are its own."""
        own: dict[tuple[str, str], list[Sentence]] = defaultdict(list)
        subjects: dict[tuple[str, str], Subject] = {}
        for sentence in told.sentences:
            is_told = sentence in told.chosen and sentence.worth
            for subject in (
                self._concerned(sentence, told) if is_told or sentence.worth >= _LEAST_DEED else ()
            ):
                key = subject.kind, subject.name
                own[key] += [sentence] * (sentence not in own[key])
                subjects[key] = (
                    subject if key not in subjects or subjects[key].tie == "mention" else subjects[key]
                )
        for key, sentences in own.items():
            limit = _OWN_PART if key[0] == PEOPLE else LONGEST_LINE
            if chosen := self._teller.choose(told.matter, self._with_followers(sentences, told), 0.01, limit):
                yield self._teller.claim(told.matter, chosen, subjects[key])

    def _with_followers(self, own: list[Sentence], told: Told) -> list[Sentence]:
        """What goes on from a sentence, in the same voice and about no one else, belongs with it."""
        sentences = list(own)
        for previous, sentence in pairwise(told.chosen):
            goes_on = (previous.passage.block, previous.speaker) == (sentence.passage.block, sentence.speaker)
            names_another = any(n.acts or not n.start for n in self._mentions.in_text(sentence.text))
            is_follower = sentence.needs in sentences or (
                previous in sentences and goes_on and not names_another
            )
            sentences += [sentence] * (is_follower and sentence not in sentences)
        return sentences

    def _concerned(self, sentence: Sentence, told: Told) -> Iterator[Subject]:
        named = self._mentions.in_passage(sentence.text, sentence.passage)
        is_deed = sentence.type in _DEEDS
        is_weighty = self._brief or sentence.worth >= (_LEAST_DEED if is_deed else _LEAST_REMARK)
        for_another = sentence.type == "task" and any(
            n.acts and not n.start and n.subject.kind == PEOPLE for n in named
        )
        is_enough = self._brief or self._setting.is_small or sentence.type in ("task", "done")
        for name in self._mentions.people_behind(sentence.speaker) if is_weighty and not for_another else ():
            yield Subject(PEOPLE, name, tie="loose" if is_enough else "mention")
        for each in named:
            if each.subject.kind == PEOPLE:
                yield from self._person(each, sentence, is_weighty=is_weighty or is_deed)
            elif sentence in told.chosen:
                yield from self._organisation(each, sentence)

    def _person(self, named: Named, sentence: Sentence, *, is_weighty: bool) -> Iterator[Subject]:
        # On another's page, a speaker's `I` would be read as that person.
        is_own_voice = sentence.speaker and sentence.cues["speaker"]
        is_introduced = named.is_new and " " in named.subject.name and self._brief
        said = len(sentence.wording.terms) - len(named.subject.name.split()[:1]) + bool(sentence.place.topic)
        if (
            not is_weighty
            or said < 1 + (self._note.source_type == "meeting_note")
            or (sentence.cues["presence"] and said < 5)
        ):
            return
        if (
            self._note.external
            and self._times(named.subject.name.split()[-1]) < 2
            and '"' not in sentence.text
        ):
            return  # An article cites many people in passing.
        opens = self._brief and not named.start
        if ((named.acts or opens) and not is_own_voice) or is_introduced:
            yield named.subject
        elif self._brief and sentence.type in _DEEDS:
            yield replace(named.subject, tie="mention")

    def _organisation(self, named: Named, sentence: Sentence) -> Iterator[Subject]:
        """In a call, another company's name is mostly a detail about the other side, such as its supplier."""
        subject, setting = named.subject, self._setting
        is_object = not named.acts and named.start > 0
        if named.is_new and not self._is_discussed(named):
            return
        if subject.name == setting.own and not named.acts:
            return
        if is_object and not subject.link and (setting.counterpart or not self._brief) and not named.is_new:
            if subject.name != setting.counterpart and self._brief and sentence.type in ("task", "done"):
                yield replace(subject, tie="mention")
            return
        yield subject

    def _is_discussed(self, named: Named) -> bool:
        """Whether an organisation that has no page is more than a passing name."""
        if self._brief and (named.acts or self._note.verbatim):
            return True
        return self._times(named.subject.name) > 1 and (named.acts or not named.start)

    def _times(self, name: str) -> int:
        return sum(name in passage.text for passage in self._note.passages if passage.role != "roster")


def _best_fit(pages: Iterable[Page], topic: Words, body: Words) -> Page | None:
    fits = {page: fit(page, topic, body) for page in pages}
    best = max(fits, key=fits.__getitem__, default=None)
    return best if best and fits[best] >= GOOD_FIT else None
