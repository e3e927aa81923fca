"""Look pages up by name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from wikifold.config.kinds import ENTITIES, PEOPLE
from wikifold.language.people import other_forms
from wikifold.names.keys import FORM_MARK, GENERATIONS, name_key, organisation_words, person_words
from wikifold.names.legal import DOUBTFUL_FORMS, FORMS
from wikifold.names.likeness import JOINING_WORDS, person_likeness, romanised, title_likeness
from wikifold.names.mentions import Mention, MentionFinder
from wikifold.names.roles import is_job_title
from wikifold.names.words import words

_Entry = tuple[str, Sequence[str], Sequence[str]]

MAX_SIMILAR = 3
_MAX_CANDIDATES = 30
_LONGEST_NAME = 200


class NameIndex:
    """Entries are (id, names, keys): an id's main name first, and the `name_key` of each name."""

    def __init__(self, kind: str, entries: Iterable[_Entry]) -> None:
        self._kind = kind
        self._entries = list(entries)
        # Nearly every key has one owner, and a list for each would double the time to build.
        self._owner: dict[str, _Entry] = {}
        self._other_owners: dict[str, list[_Entry]] = {}
        for entry in self._entries:
            for key in entry[2]:
                if self._owner.setdefault(key, entry) is not entry:
                    self._other_owners.setdefault(key, []).append(entry)
        self._owner.pop("", None)

    def exact(self, name: str) -> list[str]:
        """Every id that certainly bears this name. More than one is a question for a reviewer."""
        return list(dict.fromkeys(entry[0] for entry in self._exact(name)))

    def similar(self, name: str) -> list[str]:
        """Ids that may bear this name and are not `exact`, best first."""
        parts = self._words(name[:_LONGEST_NAME])
        if not parts or not self._owner or (self._kind == PEOPLE and is_job_title(name)):
            return []
        exact = self.exact(name)
        candidates = {entry[0]: entry for entry in self._candidates(name, parts) if entry[0] not in exact}
        ranked = sorted((-self._likeness(parts, entry), id_) for id_, entry in candidates.items())
        return [id_ for score, id_ in ranked[:MAX_SIMILAR] if score]

    def mentions(self, text: str) -> list[Mention]:
        """The longest exact names in `text`, in order."""
        return self._finder.find(text) if self._owner else []

    @cached_property
    def _finder(self) -> MentionFinder:
        return MentionFinder(self._kind, self._owner, lambda name: {e[0]: e[1] for e in self._exact(name)})

    def _owners(self, key: str) -> list[_Entry]:
        return [self._owner[key], *self._other_owners.get(key, ())] if key in self._owner else []

    def _exact(self, name: str) -> list[_Entry]:
        key = name_key(name, self._kind)
        found = self._owners(key)
        if self._kind == PEOPLE:
            found = found or self._by_handle(key) or self._by_surname_first(name)
        elif self._kind == ENTITIES:
            found = self._by_legal_form(key, found)
        if found and self._kind in (PEOPLE, ENTITIES) and is_job_title(name):
            return [entry for entry in found if entry[2][0] == key]
        return found

    def _by_handle(self, key: str) -> list[_Entry]:
        """A handle may be written with or without its `@`, unless it is only a part of its owner's name."""
        if key.startswith("@"):
            return self._owners(key[1:])
        return [entry for entry in self._owners("@" + key) if key not in person_words(entry[1][0])]

    def _by_surname_first(self, name: str) -> list[_Entry]:
        surname, comma, given = name.partition(",")
        if not comma or "," in given or GENERATIONS.intersection(words(given)):
            return []
        return self._owners(name_key(f"{given} {surname}", PEOPLE))

    def _by_legal_form(self, key: str, found: list[_Entry]) -> list[_Entry]:
        """A form may be left off on either side, but two different forms are two organisations."""
        core, _, form = key.partition(FORM_MARK)
        if not form:
            keys = [core + FORM_MARK + other for other in FORMS if other not in DOUBTFUL_FORMS]
            fuller = [entry for other in keys for entry in self._owners(other)]
            # A page whose own name has no form wins; a slug without one does not.
            return [entry for entry in found if entry[2][0] == key] or found + fuller
        if found or form in DOUBTFUL_FORMS:
            return found
        marked = core + FORM_MARK
        return [entry for entry in self._owners(core) if not any(key.startswith(marked) for key in entry[2])]

    def _words(self, name: str) -> list[str]:
        if self._kind == PEOPLE:
            parts = person_words(name)
        else:
            parts = organisation_words(name)[0] if self._kind == ENTITIES else words(name)
        return romanised(" ".join(parts)).split()

    def _likeness(self, parts: list[str], entry: _Entry) -> float:
        names = list({key: name for name, key in zip(entry[1], entry[2], strict=False)}.values())
        others = [other for name in names if (other := self._words(name[:_LONGEST_NAME]))]
        if self._kind != PEOPLE:
            return max((title_likeness(parts, other) for other in others), default=0)
        # A page with a full name is judged by it: its alias `Jane` says nothing about Jane Roe.
        if len(parts) > 1:
            others = [other for other in others if len(other) > 1] or others
        others = [other for other in others if not is_job_title(" ".join(other))]
        return max((person_likeness(parts, other) for other in others), default=0)

    @cached_property
    def _spellings(self) -> tuple[list[str], list[str], str]:
        """The keys; each in Latin letters without a legal form; and those as one text to search."""
        keys = list(self._owner)
        spellings = [romanised(key).partition(FORM_MARK)[0] for key in keys]
        return keys, spellings, "\n" + "\n".join(spellings) + "\n"

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for key, spelling in zip(*self._spellings[:2], strict=True):
            grouped.setdefault(spelling, []).append(key)
        return grouped

    def _candidates(self, name: str, parts: list[str]) -> Iterator[_Entry]:
        """A few entries worth judging, found by searches that run in C."""
        from rapidfuzz import fuzz, process

        if len(self._entries) <= _MAX_CANDIDATES:
            yield from self._entries
            return
        _, spellings, text = self._spellings
        query = (" " if self._kind == PEOPLE else "").join(parts)
        found = [
            hit[0] for hit in process.extract(query, spellings, scorer=fuzz.ratio, score_cutoff=60, limit=8)
        ]
        for pattern in self._patterns(parts):
            for hit in islice(re.finditer(pattern, text), _MAX_CANDIDATES):
                start = text.rfind("\n", 0, hit.start() + 1) + 1
                found.append(text[start : text.index("\n", start)])
        # A page under a part of the name: `Jane` for Jane Doe, `Orvo` for Orvo Labs, `WHO`.
        found += [*parts, "".join(parts[:-1]), "".join(part[0] for part in parts), query[:2], query[:3]]
        found.append("".join(part[0] for part in parts if part not in JOINING_WORDS))
        for spelling in dict.fromkeys(found):
            for key in self._by_spelling.get(spelling, ()):
                yield from self._owners(key)
        if self._kind != PEOPLE and name.isupper() and len(query) <= 6:
            yield from self._by_initials.get(query, ())

    def _patterns(self, parts: list[str]) -> list[str]:
        """Each starts with a literal, which keeps the search fast."""
        first, last = re.escape(parts[0]), re.escape(parts[-1])
        if self._kind != PEOPLE:
            return [re.escape(max(parts, key=len)), "\n" + re.escape("".join(parts[:2]))]
        initial = re.escape(parts[0][0])
        if len(parts) > 1:
            starts = "".join(sorted({initial, *(form[0] for form in other_forms(parts[0]))}))
            return [
                f"\n[{starts}].* {last}\\b",
                f"\n{first} (?:.* )?{re.escape(parts[-1][0])}",
                f"\n{last} .*{first}",
                f" {last} .*{first}",
            ]
        patterns = [f"\n{first}", f"{first}\n", f"\n{initial}.* {re.escape(parts[0][1:])}\n"]
        if len(parts[0]) <= 3:
            patterns.append(f"\n{initial}.* {re.escape(parts[0][-1])}")
        if forms := other_forms(parts[0]):
            patterns.append(f"\n(?:{'|'.join(map(re.escape, sorted(forms)))})\\b")
        return patterns

    @cached_property
    def _by_initials(self) -> dict[str, list[_Entry]]:
        grouped: dict[str, list[_Entry]] = {}
        for entry in self._entries:
            capitals = "".join(word[0] for word in entry[1][0].split() if word[0].isupper() and word != "The")
            for initials in {capitals, capitals[:-1]}:  # The last may be a legal form's.
                grouped.setdefault(initials.lower(), []).append(entry)
        return grouped
