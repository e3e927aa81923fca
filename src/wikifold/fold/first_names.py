"""What in a note shows who a bare first name is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wikifold.config import ENTITIES, PEOPLE
from wikifold.fold.resolve import is_bare_name
from wikifold.language.grammar import is_everyday
from wikifold.language.vocabulary import any_phrase, phrase_set
from wikifold.language.words import STOP_WORDS, tokens
from wikifold.names import is_job_title, name_key, settle_name, split_affiliation
from wikifold.names.prose import capitalised_runs, find_names
from wikifold.notes import Note
from wikifold.notes.home import Setting
from wikifold.wiki.catalog import Catalog, Page

_PASSAGES_READ = 300
# One name may fit a page by chance. These many, all at one employer, do not.
_COLLEAGUES_LISTED = 2
_COLLEAGUES_NAMED = 3


@dataclass
class FirstNames:
    """Each method gives the name in full, or nothing."""

    note: Note
    setting: Setting
    catalog: Catalog

    def at_organisation(self, name: str, affiliation: str) -> str:
        """The one person of that first name there, unless it may mean a colleague or someone else."""
        setting = self.setting
        theirs, ours = (
            {page for page in setting.staff(organisation) if is_first_name(name, page.name)}
            for organisation in (setting.organisation, setting.own)
        )
        stated = split_affiliation(affiliation)[0]
        is_elsewhere = self.catalog.named(stated, ENTITIES) and theirs - {*setting.staff(stated)}
        if len(theirs) != 1 or not ours <= theirs or is_elsewhere:
            return ""
        return self._unless_another(theirs.pop())

    def as_writer(self, name: str) -> str:
        """The writer, if nobody else in the wiki has that first name."""
        writer, catalog = self.setting.writer, self.catalog
        if not is_first_name(name, writer):
            return ""
        namesakes = {page for page in catalog.similar(name, PEOPLE) if is_first_name(name, page.name)}
        return writer if namesakes <= {*catalog.named(writer, PEOPLE)} else ""

    def named_in_full(self, name: str) -> str:
        """The one whose page has the first name, if the note also lists them or writes the whole name."""
        if name in self._listed:  # Listed beside the others, so it is none of them.
            return ""
        pages = [p for each in self.setting.present for p in self.catalog.named(each.name, PEOPLE)]
        if len(called := self.catalog.called(name)) == 1 and any(called[0].name in t for t in self._texts):
            pages += called
        fitting = {page for page in pages if any(is_first_name(name, each) for each in page.names)}
        return self._unless_another(fitting.pop()) if len(fitting) == 1 else ""

    def by_employer(self, name: str) -> str:
        """The only one whom the name fits, if the note ties it to their employer, which may be ours."""
        setting, first = self.setting, name.partition(" ")[0]
        called = self.catalog.called(first)
        fitting = [page for page in called if settle_name(name, ((page.name, ""),)) is not None]
        employer = setting.employer_of(fitting[0].name) if len(fitting) == 1 else ""
        if not employer or self.note.external:
            return ""
        is_guest = setting.guest in (name, first)
        if employer == self._team and (name in self._listed or not setting.counterpart):
            is_tied = True
        elif employer == setting.own:
            is_tied = self._is_given_work(first) if setting.counterpart else is_guest
        else:
            is_tied = employer in setting.organisations_beside(first, anywhere=is_guest)
            is_tied = is_tied or self._stands_under(first, employer)
        return self._unless_another(fitting[0]) if is_tied else ""

    @cached_property
    def _listed(self) -> list[str]:
        return [person.name for person in self.setting.present if not self.setting.is_writer(person.name)]

    @cached_property
    def _team(self) -> str:
        """The organisation whose people are among themselves here, or came to a call together."""
        if self.setting.counterpart:
            bare = [name for name in self._listed if is_bare_name(name, PEOPLE)]
            return self._shared_employer(bare, _COLLEAGUES_LISTED)
        if len(self._listed) >= _COLLEAGUES_LISTED:
            return self._shared_employer(self._listed, _COLLEAGUES_LISTED)
        employer = self._shared_employer(self._named_in_text(), _COLLEAGUES_NAMED)
        return employer if all(self.setting.employer_of(name) == employer for name in self._listed) else ""

    def _shared_employer(self, names: list[str], least: int) -> str:
        """Of more than two in three of these people."""
        employers = Counter(filter(None, map(self.setting.employer_of, names)))
        shared = (name for name, count in employers.items() if count >= least and 3 * count > 2 * len(names))
        return next(shared, "")

    def _named_in_text(self) -> list[str]:
        """Everyone but the writer whose name or first name fits one page."""
        runs = {run for text in self._texts for _, run in capitalised_runs(text)}
        names = (run for run in runs if run.lower() not in STOP_WORDS and not is_everyday(run.lower()))
        found = (self.catalog.named(name, PEOPLE) or self.catalog.called(name) for name in names)
        people = {pages[0].name for pages in found if len(pages) == 1}
        return [name for name in people if not self.setting.is_writer(name)]

    @cached_property
    def _texts(self) -> list[str]:
        passages = self.note.passages[:_PASSAGES_READ]
        return [f"{p.speaker}: {p.text}" if p.speaker else p.text for p in passages]

    def _stands_under(self, first_name: str, organisation: str) -> bool:
        """Whether each passage with the name is under a heading that names the organisation."""
        paths = {page.path for page in self.catalog.named(organisation, ENTITIES)}
        headings = [" / ".join(p.topics) for p in self.note.passages if first_name.lower() in tokens(p.text)]
        return bool(headings) and all(
            any({*found.ids} == paths for found in self.catalog.organisations_in(text)) for text in headings
        )

    def _is_given_work(self, first_name: str) -> bool:
        """Whether a call that lists who was there has this other name in its action items only."""
        word = first_name.lower()
        naming = {p.role for p in self.note.passages if word in tokens(f"{p.speaker} {p.text}")}
        return bool(self.setting.present) and naming == {"action"}

    def _unless_another(self, page: Page) -> str:
        """Not if the note gives the first name another surname or employer, or calls a colleague theirs."""
        first, employer = page.name.partition(" ")[0], self.setting.employer_of(page.name)
        name = rf"\b{re.escape(first)}\b"
        theirs = rf"(?i:\b{any_phrase('names.theirs')}) (?:[\w-]+,? ){{1,3}}\(?{name}"
        for text in (text for text in self._texts if first in text):
            fuller = (n.text for n in find_names(text) if n.kind == PEOPLE and n.text.startswith(f"{first} "))
            if (
                any(settle_name(each, ((page.name, ""),)) is None for each in fuller)
                or any(_is_other_body(stated, employer) for stated in _employers_stated(name, text))
                or (employer != self.setting.counterpart and re.search(theirs, text))
            ):
                return ""
        return page.name


def is_first_name(written: str, name: str) -> bool:
    return name_key(written, PEOPLE) == name_key(name.partition(" ")[0], PEOPLE)


def _employers_stated(name: str, text: str) -> Iterator[str]:
    """As in `Ivo from Orvo`, `Ivo (Orvo)` and `Orvo's Ivo`. `name` is a pattern."""
    of = rf"{name}(?: \(|,? {any_phrase('names.belongs_to')} (?:the )?)"
    starts = {found.end() for found in re.finditer(of, text)}
    ends = {found.start() for found in re.finditer(rf"['’]s (?:[\w-]+ )?{name}", text)}
    return (run for start, run in capitalised_runs(text) if start in starts or start + len(run) in ends)


def _is_other_body(stated: str, employer: str) -> bool:
    """`Pathsmith` is, where `Finance` and `CFO` say only what someone does."""
    own = {*tokens(employer), *phrase_set("jobs.modifiers")}
    return not is_job_title(stated) and any(w not in own and not is_everyday(w) for w in tokens(stated)[:1])
