"""Whether a later sentence closes a task: it must name the thing, prove the deed, and fit the people."""

from functools import cached_property
from itertools import pairwise

from wikifold.language.grammar import is_past
from wikifold.language.vocabulary import pairs, phrase_set
from wikifold.language.words import tokens
from wikifold.search.rows import Commitment
from wikifold.search.tasks.likeness import ANY_DEED, Gist, deed_stems
from wikifold.search.tasks.model import Party
from wikifold.search.tasks.parties import Parties

SAME = 0.6
MAYBE = 0.5
"""A fit from here up to `SAME` is shown as a hint."""


class Report:
    """Most reports are about no task, so their names are looked up only when one may be."""

    def __init__(self, row: Commitment, parties: Parties, in_note: list[str]) -> None:
        self.row, self._parties, self._in_note = row, parties, in_note

    @cached_property
    def subjects(self) -> tuple[Party, ...]:
        return self._parties.owners(self.row, self._in_note)

    @cached_property
    def tellers(self) -> tuple[Party, ...]:
        return (self._parties.called(self.row.otherwise),) if self.row.otherwise else ()

    @cached_property
    def doers(self) -> tuple[Party, ...]:
        """`Sent the deck` and `Bo liked the deck I sent` are deeds of whoever speaks or writes."""
        words, own = tokens(self.row.text), phrase_set("tasks.first_person", "en")
        verbs = [word for before, word in pairwise(["", *words]) if not before or before in own]
        is_own = any(is_past(verb) or verb in pairs("tasks.past_forms") for verb in verbs)
        return (*self.subjects, *self.tellers * is_own)

    def is_about_others_than(self, task: Commitment) -> bool:
        """A quote that was promised in a call with one customer is not the quote that went to another."""
        named = self._parties.outsiders_in(self.row.text) or self._parties.outsiders_in(self.row.title)
        met = self._parties.outsiders_in(f"{task.text}. {task.title}") if named else named
        return bool(met) and named.isdisjoint(met)


def fit_of_tick(task: Gist, tick: Gist) -> float:
    """People tick in fewer words than they wrote the task in, so what counts is how much of the tick fits."""
    has_deed = tick.has_deed_of(task) or not tick.deeds.isdisjoint(task.things)
    shared = tick.shared(task) + has_deed
    sizes = sorted(len(gist.things) + has_deed for gist in (task, tick))
    fit = shared / sizes[0] + 0.01 * shared / sizes[1]
    is_slight = shared == 1 and sizes[1] > 3
    is_other = task.contradicts(tick) or (task.differs_in_deed(tick) and not tick.follows_from(task))
    return min(fit, MAYBE) if is_other or is_slight else fit


def fit_of_report(task: Gist, set_in: Commitment, owners: tuple[Party, ...], said: Gist, by: Report) -> float:
    if not task.deeds.isdisjoint(said.heads):  # To review the lease is to make the lease review.
        task = task._replace(deeds=frozenset(), things=task.terms, heads=task.deeds)
    has_deed, has_outcome = said.has_deed_of(task), said.follows_from(task)
    if not (has_deed or has_outcome):
        return MAYBE * (len(task.things & said.things) >= max(2, SAME * len(task.things)))
    shared, has_head = task.shared(said._replace(things=said.terms)), task.has_head_in(said)
    share = shared / max(1, len(task.things))
    if not (has_head or (share >= MAYBE and task.shared(said))):
        return 0
    others = said.without(word for owner in owners for word in owner.name.split())
    is_doer, is_named = _overlap(owners, by.doers), others.things != said.things
    is_involved = is_doer or is_named or (not by.subjects and _overlap(owners, by.tellers))
    # One word in common is chance, unless it is a name, or has the task's very verb, or its owner.
    is_own_deed = is_involved and has_deed and (share == 1 or said.deeds != {ANY_DEED})
    if shared < 2 and not (is_own_deed or (share == 1 and (task.marks or task.deeds & said.deeds))):
        return MAYBE * (has_deed and share >= MAYBE)
    is_thing = has_head or (share >= SAME and (has_deed or share == 1) and not task.has_head_beside(said))
    if task.is_of("tasks.talks"):  # Others talk to them too.
        is_proved = is_doer if has_deed else is_involved
    elif said.is_of("tasks.uses") and not is_named:
        is_proved = False
    elif has_deed and (is_doer or not by.subjects):
        is_proved = True
    else:
        is_proved = has_outcome and not _came_to_owner(task, owners, said, by)
    is_early = not deed_stems("tasks.stages").isdisjoint(said.things - task.terms)
    is_other = task.contradicts(others) or (is_early and not task.is_of("tasks.makes"))
    is_sure = is_thing and is_proved and not (is_other or by.is_about_others_than(set_in))
    return SAME + share if is_sure else MAYBE


def _came_to_owner(task: Gist, owners: tuple[Party, ...], said: Gist, by: Report) -> bool:
    """Whoever gets a thing has not sent it."""
    is_whose = not by.subjects or "'" in "".join(tokens(by.row.text)[:2])
    receivers = by.tellers if is_whose else by.subjects
    return said.is_of("tasks.receipts") and not task.is_of("tasks.fetches") and _overlap(owners, receivers)


def _overlap(some: tuple[Party, ...], others: tuple[Party, ...]) -> bool:
    return any(one.is_called_like(other) for one in some for other in others)
