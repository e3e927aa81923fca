"""The extractor that needs no key, network or download."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from wikifold.claims import Claim, Extraction, Recalled, Subject, Usage
from wikifold.config import ENTITIES, OPTIONAL_KINDS, PEOPLE, THEMES, Config
from wikifold.extract import local
from wikifold.extract.attendance import attendance_claims
from wikifold.extract.builtin.corrections import apply_corrections
from wikifold.extract.builtin.entries import entry_claims, find_entries
from wikifold.extract.builtin.mentions import Mentions
from wikifold.extract.builtin.new_theme import dominant_theme
from wikifold.extract.builtin.references import References
from wikifold.extract.builtin.sentences import Sentence, read_sentences
from wikifold.extract.builtin.shortlist import shortlist
from wikifold.extract.builtin.subjects import Subjects, Told
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.extract.protocol import Draft
from wikifold.guard import WITHHELD, Guard, judgement_call
from wikifold.language.words import Wording, terms
from wikifold.names import is_generic_name
from wikifold.names.prose import NameFinder, find_names
from wikifold.notes.home import Setting
from wikifold.notes.matters import Matter, find_matters, is_brief
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

MOST_MATTERS = 60
MATTERS_READ_CLOSELY = 5 * MOST_MATTERS
_LEAST_IN_A_BRIEF_NOTE = 0.22
_LEAST_FOR_A_TOPIC = 0.34
_LEAST_IN_BRIEF_MINUTES = 0.42
_LEAST_FOR_A_SECOND_LINE = 0.62
_LEAST_FOR_A_LINE = 0.52
_LEAST_BESIDE_THE_BEST = 0.33
_LEAST_BESIDE_A_JOTTING = 0.15
_MOST_LINES_A_TOPIC = 8
_FEWEST_TERMS = 4
_MOST_AUTHORS = 3
_AUTHORS_POINT = 300


class BuiltinExtractor:
    calls_a_model = False
    recalls = False

    def __init__(self, config: Config) -> None:
        if config.local_models:
            local.require()
        self._config, self._guard = config, Guard(config.confidential_terms)

    def extract(
        self, note: Note, catalog: Catalog, draft: Draft | None = None, recalled: Sequence[Recalled] = ()
    ) -> Extraction:
        config, brief = self._config, is_brief(note)
        setting = Setting(note, catalog, config)
        matters = find_matters(note) if note.verbatim else shortlist(find_matters(note), MATTERS_READ_CLOSELY)
        read = [(matter, read_sentences(matter, brief=brief)) for matter in matters]
        for sentence in (s for _, sentences in read for s in sentences if note.captured and brief):
            sentence.worth = max(sentence.worth, _LEAST_FOR_A_LINE)
        mentions = Mentions(note, catalog, setting, self._name_finder(read))
        teller = Teller(setting.language, lambda text: self._is_safe(text, note), verbatim=note.verbatim)
        told = list(_told(read, References(note, setting, mentions, brief), teller, brief=brief))
        kinds = [kind for kind in config.kinds if kind.name not in (PEOPLE, ENTITIES, THEMES)]
        # With no kind switched on, what was decided and set up still goes to a chat's project.
        sought = {k.name: k for k in (*OPTIONAL_KINDS.values(),) * bool(note.project) + (*kinds,)}
        entries = find_entries(note, read, list(sought.values())) if sought else []
        told = [each._replace(chosen=[s for s in each.chosen if not s.is_withdrawn]) for each in told]
        subjects = Subjects(note, catalog, setting, mentions, teller, brief=brief)
        claims = subjects.claims(told)
        claims += dominant_theme(note, told, claims, teller)
        claims += _authored(note, told, teller)
        claims += [claim for kind in kinds for claim in entry_claims(entries, kind.name, teller, catalog)]
        for matter, sentence, kind, _ in entries * bool(note.project):
            if kind != "preferences" and (chosen := teller.choose(matter, [sentence], 0, LONGEST_LINE)):
                claims.append(teller.claim(matter, chosen, Subject(*setting.home, tie="named")))
        claims = _without_needless_home(claims, setting, note)
        if config.local_models:
            from wikifold.extract.builtin.semantic import with_themes_by_meaning

            claims = with_themes_by_meaning(claims, catalog)
        return Extraction((*claims, *attendance_claims(note, claims, setting, catalog, config)))

    def estimate(self, note: Note, catalog: Catalog) -> Usage:
        return Usage()

    def fingerprint(self, note: Note, catalog: Catalog) -> str | None:
        return None

    def _is_safe(self, text: str, note: Note) -> bool:
        return not (self._guard.find(text, note.external) or judgement_call(text))

    def _name_finder(self, read: Sequence[tuple[Matter, list[Sentence]]]) -> NameFinder:
        if not self._config.local_models:
            return cache(find_names)
        from wikifold.extract.builtin.semantic import tagged_finder

        best = sorted((sentence for _, sentences in read for sentence in sentences), key=lambda s: -s.worth)
        return cache(tagged_finder([sentence.text for sentence in best]))


def _told(
    read: list[tuple[Matter, list[Sentence]]],
    references: References,
    teller: Teller,
    *,
    brief: bool,
) -> Iterator[Told]:
    """The note's best matters, in its order, each with the sentences of its line."""
    if teller.verbatim:
        yield from (Told(matter, [s], [s]) for matter, _ in read for s in _as_recorded(matter))
        return
    apply_corrections([(matter.topic, sentence) for matter, sentences in read for sentence in sentences])
    best = {at: max((s.worth for s in sentences), default=0) for at, (_, sentences) in enumerate(read)}
    ranked = sorted(filter(best.__getitem__, best), key=lambda at: -best[at])[:MOST_MATTERS]
    lines_of, is_jotted = Counter[str](), brief and references.setting.is_small
    told: dict[int, list[Told]] = {}
    for at in ranked:
        matter, sentences = read[at]
        references.resolve(sentences, titled=bool(matter.topic))
        is_first = (
            not lines_of[matter.topic]
            if matter.topic
            else sentences[0].place.is_business or references.mentions.opens_with_a_page(sentences[0].text)
        )
        least = _LEAST_FOR_A_TOPIC if is_first else _LEAST_IN_BRIEF_MINUTES if brief else _LEAST_FOR_A_LINE
        least = _LEAST_IN_A_BRIEF_NOTE if is_jotted else least
        has_room = not matter.topic or lines_of[matter.topic] < _MOST_LINES_A_TOPIC
        is_worth_it = has_room and any(sentence.worth >= least for sentence in sentences)
        beside = _LEAST_IN_A_BRIEF_NOTE if brief or len(sentences) < 6 else _LEAST_BESIDE_THE_BEST
        beside = _LEAST_BESIDE_A_JOTTING if is_jotted else beside
        chosen = teller.choose(matter, sentences, beside, LONGEST_LINE) if is_worth_it else []
        chosen = chosen if is_jotted or (brief and matter.topic) or _has_substance(matter, chosen) else []
        told[at] = [Told(matter, sentences, chosen)]
        lines_of[matter.topic] += bool(chosen)
        # What matters and does not fit on one line gets a second.
        least = _LEAST_BESIDE_THE_BEST if brief else _LEAST_FOR_A_SECOND_LINE
        rest = [s for s in sentences if s not in chosen and s.worth >= least and (brief or not s.speaker)]
        if chosen and rest and sum(len(s.text) for s in (*chosen, *rest)) > LONGEST_LINE:
            told[at].append(Told(matter, [], teller.choose(matter, rest, beside, LONGEST_LINE)))
    yield from (each for at in sorted(told) for each in told[at])


def _has_substance(matter: Matter, chosen: list[Sentence]) -> bool:
    """`Reviewed and merged` tells something only under a topic, and a remark must say more than its topic."""
    if any(s.is_listed_task or (matter.topic and s.type != "remark") for s in chosen):
        return True
    said = {term for sentence in chosen for term in sentence.wording.terms}.difference(terms(matter.topic))
    return len(said) >= _FEWEST_TERMS + bool(matter.topic)


def _without_needless_home(claims: list[Claim], setting: Setting, note: Note) -> list[Claim]:
    """A theme stands in for a home only for what has no other page. The writer's tasks have none."""
    others = [claim for claim in claims if claim.subject.tie not in ("home", "mention")]
    # A first name may get no page, and what someone captured must reach one.
    others = [c for c in others if not note.captured or (c.subject.kind, c.subject.tie) != (PEOPLE, "loose")]
    told = {n for c in others if (c.subject.name, c.type) != (setting.writer, "task") for n in c.passages}
    at_home = [claim for claim in claims if (claim.subject.tie, claim.subject.kind) == ("home", THEMES)]
    is_needed = any(
        c.passages[0] not in told or 2 * len(told & {*c.passages}) <= len(c.passages) for c in at_home
    )
    entered = {c.passages[0] for c in others if c.subject.kind not in (PEOPLE, ENTITIES, THEMES)}
    return [c for c in claims if c not in at_home or (is_needed and c.passages[0] not in entered)]


def _as_recorded(matter: Matter) -> Iterator[Sentence]:
    """A fact that someone recorded by hand is never reworded or left out."""
    for passage, place in zip(matter.passages, matter.places, strict=True):
        if WITHHELD not in passage.text and not passage.held:
            yield Sentence(passage, place, Wording(passage.text), Counter(), "", "finding", 1.0)


def _authored(note: Note, told: Sequence[Told], teller: Teller) -> Iterator[Claim]:
    """An author's line is the point of the piece."""
    authors = [author for author in note.authors[:_MOST_AUTHORS] if not is_generic_name(author)]
    own = [each for each in told if each.chosen and not any(sentence.speaker for sentence in each.chosen)]
    if note.source_type == "meeting_note" or not own:
        return
    title = set(terms(note.title))
    point = max(own, key=lambda each: max(0.2 * len(title & s.wording.terms) + s.worth for s in each.chosen))
    said = teller.choose(point.matter, point.chosen, 0.01, _AUTHORS_POINT)
    for author in authors * bool(said):
        text = teller.written_by(author, said)
        yield teller.claim(point.matter, said, Subject(PEOPLE, author, tie="named"), text)
