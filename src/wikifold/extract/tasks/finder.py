"""The sentences of a note that set a task, tick one, or may report one done."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikifold.extract.builtin.corrections import apply_corrections
from wikifold.extract.builtin.sentences import Sentence, is_furniture, read_sentences
from wikifold.extract.builtin.tidy import tidy, without_task_label
from wikifold.extract.tasks.letters import Letter, voiced
from wikifold.extract.tasks.owners import Cast, Owners, after_label, looks_like_name
from wikifold.extract.tasks.pledges import NAMES, Pledge, is_plain_deed, pledges, split_names
from wikifold.extract.tasks.tables import Row, owned_row
from wikifold.guard import WITHHELD
from wikifold.language.cues import cues_in
from wikifold.language.grammar import PREPOSITIONS, VERBS, has_clause, is_everyday, is_gerund, is_past
from wikifold.language.people import is_initials
from wikifold.language.pointers import is_question, loose_pointers
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import STOP_WORDS, Wording, terms
from wikifold.notes.due import days_to_deadline, due_date, without_due
from wikifold.notes.matters import Matter, find_matters, is_brief
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.topics import with_topic

_FINAL_WILL = lazy(any_pattern("tasks.final_will"))
_OWN_JOTTING = lazy(r"(?i)me (?=\w)")
_OWN_DEED = lazy(rf"(?i)\b(?:{any_phrase('tasks.first_person')}) (\w+)")
_CHECK_MARK = lazy("[✅✔☑]")
_ONLY_A_LINK = lazy(r"\[[^\[\]]*\]\([^()]*\)")
_IN_BRACKETS = lazy(r"\(([^()]{1,40})\):? (?=\w)")
_OWNER_AND_DATE = rf"(?P<who>{NAMES})(?:,? (?i:{any_pattern('due.before')}) [^,.()]{{1,20}})?[)\]]?\.?$"
_ACTION_TAG = lazy(rf"[(\[]?\b(?i:{any_pattern('tasks.action_labels')}) ?: ?{_OWNER_AND_DATE}")
_ONLY_AN_OWNER = lazy(_OWNER_AND_DATE)
_HOLDER = lazy(rf"(?i:{any_pattern('tasks.holder_labels')})[^:]{{0,20}}: {_OWNER_AND_DATE}")
_HANDED = lazy(rf"(?:(?P<who>{NAMES}) ?(?:->|→|=>) ?|(?:->|→|=>) ?(?={NAMES}))(?=\w)")
_LONGEST_TASK = 300
_SHORT_OPENING = 25
_FEW_WORDS = 8
_DAYS_OF_A_DEADLINE = 60
_CLEAR_ALONE = 3
"""With fewer terms than this, a task needs its topic."""


Says = Literal["listed", "pledge", "tick", "report"]


class Noted(NamedTuple):
    passages: tuple[Passage, ...]
    """All that its words come from. The first is the main one."""
    says: Says
    text: str
    deed: str
    """The part of `text` that says what is done."""
    owners: Owners = Owners()
    counterpart: str = ""
    due: str = ""
    sent: str = ""
    """The day of the email that says it, if that is before the note's."""


def read_tasks(note: Note, date_order: str) -> Iterator[Noted]:
    spoken, letters = voiced(note, date_order)
    matters = [(matter, _sentences(matter)) for matter in find_matters(spoken)]
    apply_corrections([(matter.topic, sentence) for matter, sentences in matters for sentence in sentences])
    reader, previous = _Reader(spoken, date_order), None
    for sentence, is_first in (
        (each, each is sentences[0]) for _, sentences in matters for each in sentences
    ):
        # In a short chat, each turn is a matter of its own and still answers the last.
        previous = None if is_first and not (sentence.speaker and reader.is_brief) else previous
        letter = letters.get(sentence.passage.id)
        for noted in () if sentence.is_withdrawn else reader.read(sentence, previous, letter):
            cited = tuple(note.passage(p.id) for p in (*noted.passages, *([letter.header] if letter else ())))
            sent = letter.date.isoformat() if letter and letter.date < note.date else ""
            yield noted._replace(passages=cited, sent=sent)
        previous = sentence


def _sentences(matter: Matter) -> list[Sentence]:
    """A listed task counts even where it is too ragged for a page."""
    read = {sentence.passage.id: sentence for sentence in read_sentences(matter, brief=True)}
    for passage, place in zip(matter.passages, matter.places, strict=True):
        is_open = not (passage.held or WITHHELD in passage.speaker)
        if passage.role == "action" and is_open and passage.id not in read:
            wording = Wording(tidy(without_task_label(passage.text), spoken=False)[:_LONGEST_TASK])
            if terms(wording.text.replace(WITHHELD, "")):
                read[passage.id] = Sentence(passage, place, wording, cues_in(wording), passage.speaker)
    for sentence in read.values():
        if sentence.is_listed_task and (named := _IN_BRACKETS.match(sentence.text)):
            sentence.reword(f"{named[1]}: {sentence.text[named.end() :]}")
    return [read[number] for number in sorted(read)]


def _is_remark(sentence: Sentence, owners: Owners) -> bool:
    """Lists of tasks collect questions and comments too, which have no owner and give no order."""
    wording = sentence.wording
    if not wording.terms:
        return True
    if wording.unspaced or not VERBS.isdisjoint(wording.words[:2]) or is_plain_deed(sentence.text):
        return False
    is_owned = (owners.names and owners.are_sure) or owners.otherwise
    is_aside = len(sentence.passage.topics) > 1 and sentence.place.leads
    return is_question(wording) or (not is_owned and bool(is_aside or has_clause(wording)))


class _Reader:
    def __init__(self, note: Note, date_order: str) -> None:
        self._note, self._date_order = note, date_order
        self._cast, self.is_brief = Cast(note), is_brief(note)
        self._letter: Letter | None = None
        self._listed: set[int] = set()
        self._presenters: dict[int, str] = {}
        """The last speaker under each heading. Minutes name a presenter once, and go on in their voice."""

    def read(self, sentence: Sentence, previous: Sentence | None, letter: Letter | None) -> Iterator[Noted]:
        self._letter = letter
        passage, text = sentence.passage, sentence.text
        passages = (passage, *map(self._note.passage, sentence.evidence))
        if sentence.speaker and sentence.place.heading >= 0:
            self._presenters[sentence.place.heading] = sentence.speaker
        if passage.ticked or (passage.item and _CHECK_MARK.search(passage.text)):
            owners = self._cast.of_listed(text, passage, sentence.speaker)
            yield Noted(passages, "tick", text, text, owners, due=self._due(text))
            return
        if row := owned_row(passage):
            yield self._of_row(row, passages, sentence.is_listed_task)
            return
        if signed := self._signed_for(sentence, previous, passages) or self._held_by(sentence):
            yield signed
            return
        found = list(self._pledged(sentence, passages))
        is_jotted = _OWN_JOTTING.match(text) or self._is_handed_out(sentence)
        if sentence.is_listed_task or is_jotted or self._is_own_order(sentence, found):
            found = self._as_listed(sentence, passages, found)
        if found:
            yield from (self._with_context(noted, sentence, previous) for noted in found)
        elif not (sentence.is_listed_task or self._note.external):
            yield from self._reported(sentence, passages)

    def _reported(self, sentence: Sentence, passages: tuple[Passage, ...]) -> Iterator[Noted]:
        """`Did you get the deck I sent?` asks one thing and reports another."""
        text, speaker = sentence.text, sentence.speaker
        if not is_question(sentence.wording):
            owners = self._cast.subject_of(text, speaker)
            teller = self._cast.voice(speaker).names[0] if speaker or self.is_brief else ""
            yield Noted(passages, "report", text, text, owners._replace(otherwise=teller))
        elif any(is_past(own[1].lower()) for own in _OWN_DEED.finditer(text)):
            yield Noted(passages, "report", text, text, self._cast.voice(speaker))

    def _signed_for(
        self, sentence: Sentence, previous: Sentence | None, passages: tuple[Passage, ...]
    ) -> Noted | None:
        """Formal minutes say what is needed, and then `Action: Ann`."""
        tag = _ACTION_TAG.search(sentence.passage.text) or (
            sentence.is_listed_task and _ONLY_AN_OWNER.fullmatch(sentence.text)
        )
        owners = self._cast.named(split_names(tag["who"]), "") if tag else Owners()
        if not (tag and owners.names and (owners.are_sure or is_initials(tag["who"]))):
            return None
        if tag.start():
            text = _ACTION_TAG.sub("", sentence.text).strip()
        elif previous and previous.passage.id == sentence.passage.id - 1 and not previous.is_withdrawn:
            text, passages = previous.text, (previous.passage, *passages)
        else:
            return None
        due = self._due(sentence.text) or self._due(text)
        return (
            Noted(passages, "listed", text, text, owners._replace(are_sure=True), due=due) if text else None
        )

    def _held_by(self, sentence: Sentence) -> Noted | None:
        """A bullet that only says `Owner: Ann` makes a task of the one that it stands under."""
        passage, tag = sentence.passage, _HOLDER.fullmatch(sentence.text)
        if not (tag and passage.item and passage.parent >= 0) or self._note.external:
            return None
        above, names = self._note.passages[passage.parent], split_names(tag["who"])
        owners = self._cast.named(names, "")
        if not above.item or above.held or above.role == "action" or not owners.names:
            return None
        text = with_topic("".join(t for t in above.topics[-1:] if self._is_item(above.parent)), above.text)
        cited = (above, passage, *[self._note.passages[above.parent]] * self._is_item(above.parent))
        is_sure = owners.are_sure or all(map(str.istitle, names))
        due = self._due(sentence.text) or self._due(above.text)
        return Noted(cited, "listed", text, above.text, owners._replace(are_sure=is_sure), due=due)

    def _is_item(self, number: int) -> bool:
        return number >= 0 and self._note.passages[number].item and not self._note.passages[number].held

    def _is_handed_out(self, sentence: Sentence) -> bool:
        """`Ann -> book the hall` or `-> Ann price list by Friday`, but not `Launch -> 4 May`."""
        found = _HANDED.match(sentence.passage.text)
        if not found or self._note.external or not self.is_brief:
            return False
        rest = sentence.passage.text[found.end() :]
        who, first = found["who"] or rest.partition(" ")[0], rest.partition(" ")[0]
        is_person = is_initials(who) or (who.istitle() and not is_everyday(who.lower()))
        is_order = (
            first in VERBS or is_plain_deed(rest) or (len(rest.split()) < _FEW_WORDS and is_initials(who))
        )
        is_owed = bool(self._due(rest)) and len(terms(without_due(rest))) > 1
        return is_person and not is_past(first) and (is_order or is_owed)

    def _of_row(self, row: Row, passages: tuple[Passage, ...], is_listed: bool) -> Noted:
        owners = self._cast.named(split_names(row.owner), "")._replace(are_sure=True)
        due = self._due(f"due {row.when}" if row.when else row.text)
        # A date column may just as well say when something happened.
        is_task = is_listed or row.is_open or due > self._note.date.isoformat()
        says: Says = "tick" if row.is_done else "listed" if is_task else "report"
        return Noted(passages, says, row.text, row.text, owners, due=due)

    def _is_own_order(self, sentence: Sentence, found: list[Noted]) -> bool:
        """`me: send the deck`, `Ann: book the hall by Friday` or `Bo: price list by Friday`, in no list."""
        is_own = sentence.speaker.lower() in phrase_set("tasks.first_person")
        is_bare = sentence.type == "task" and not has_clause(sentence.wording)
        is_order = is_plain_deed(sentence.text) or is_bare
        if not sentence.speaker:  # `ring the bank by Friday`, but not `Call with Bo on Friday`.
            is_label = has_clause(sentence.wording) or not PREPOSITIONS.isdisjoint(
                sentence.wording.words[1:2]
            )
            is_mine = self._cast.is_call and not self._note.external and sentence.passage.id > 0
            is_order = is_mine and is_plain_deed(sentence.text) and not is_label
        return not found and is_order and self.is_brief and (is_own or bool(self._due(sentence.text)))

    def _as_listed(
        self, sentence: Sentence, passages: tuple[Passage, ...], found: list[Noted]
    ) -> list[Noted]:
        passage, text = sentence.passage, sentence.text
        runs_on = passage.item or self._note.passages[passage.id - 1].end == passage.start
        is_detail = self._block_above(passage) in self._listed or (runs_on and passage.block in self._listed)
        self._listed.add(passage.block)
        owners = self._cast.of_listed(text, passage, sentence.speaker)
        if found and (is_detail or len(found) > 1 or found[0].owners.are_sure or not owners.are_sure):
            fallback = "" if is_detail else owners.otherwise
            says: Says = "pledge" if is_detail else "listed"
            return [n._replace(says=says, owners=n.owners._replace(otherwise=fallback)) for n in found]
        is_plea = passage.speaker and any(p.form == "request" and not p.start for p in pledges(text))
        is_label = _ONLY_A_LINK.fullmatch(passage.raw) and passage.speaker
        if is_detail or is_plea or is_label or is_furniture(sentence) or _is_remark(sentence, owners):
            return []
        rest = self._note.passages[passage.id + 1 : passage.id + 3]
        more = (self._due(p.text) for p in rest if p.start == passage.end and not p.held)
        due = self._due(text) or next(more, "")
        return [Noted(passages, "listed", text, after_label(text, owners), owners, due=due)]

    def _block_above(self, passage: Passage) -> int:
        return self._note.passages[passage.parent].block if passage.parent >= 0 else -1

    def _pledged(self, sentence: Sentence, passages: tuple[Passage, ...]) -> Iterator[Noted]:
        text, speaker = sentence.text, sentence.speaker
        is_logistics = sentence.cues["logistics"] and not sentence.is_listed_task
        if sentence.cues["boilerplate"] or is_logistics:
            return
        if sentence.wording.unspaced and _FINAL_WILL.search(text):
            owners = self._cast.subject_in(text, "tasks.subject_mark")
            speaker = speaker or self._cast.presenter(sentence.passage)
            if not owners.names:
                owners = (
                    self._cast.voice(speaker) if speaker else self._cast.subject_in(text, "tasks.source_mark")
                )
            if owners.names:
                yield Noted(passages, "pledge", text, text, owners, due=self._due(text))
            return
        every = list(pledges(text))
        ends = [*(p.start if p.who or p.form == "request" else len(text) for p in every[1:]), len(text)]
        guessed = (
            (p, self._owners(p, sentence, text[p.deed : end])) for p, end in zip(every, ends, strict=False)
        )
        owned = [(pledge, owners) for pledge, owners in guessed if owners.names]
        # `Ann will draft it and will send it` is one task.
        owned = [
            (pledge, owners)
            for at, (pledge, owners) in enumerate(owned)
            if not at or ((pledge.who or pledge.form == "request") and owners != owned[at - 1][1])
        ]
        for (pledge, owners), end in zip(owned, [*(p.start for p, _ in owned[1:]), len(text)], strict=False):
            deed = text[pledge.deed : end] if terms(text[pledge.deed : end]) else text
            is_whole = len(owned) == 1 and (
                pledge.start < _SHORT_OPENING or deed == text or loose_pointers(Wording(deed))
            )
            if pledge.thing:
                deed, is_whole = f"{deed.partition(' ')[0]} {pledge.thing}, {deed.partition(' ')[2]}", True
            words = text if is_whole or (len(owned) == 1 and not pledge.who) else text[pledge.start : end]
            # The other party is `you` when spoken to, and `her` when written about.
            others = phrase_set("tasks.second_person" if speaker else "tasks.other_party")
            is_to_other = not others.isdisjoint(Wording(deed).words[:3])
            counterpart = speaker if pledge.form == "request" else self._addressee(speaker) * is_to_other
            yield Noted(passages, "pledge", words.rstrip(" ,;"), deed, owners, counterpart, self._due(deed))

    def _owners(self, pledge: Pledge, sentence: Sentence, deed: str) -> Owners:
        """No names where the clause is too weak a sign of a task."""
        cast, speaker = self._cast, sentence.speaker
        who = pledge.who[0].lower() if len(pledge.who) == 1 else ""
        is_dated = bool(self._due(deed))
        is_plain = is_plain_deed(deed) or pledge.form == "owes"
        answering = cast.answering(sentence.passage) if speaker else ""
        is_weak = {
            "can": is_question(sentence.wording)
            or (who in phrase_set("tasks.group") and not is_plain and self._days_left(deed) is None)
            or not (speaker and (is_dated or (is_plain and pledge.start < _SHORT_OPENING))),
            "request": not (is_dated or (is_plain and (pledge.who or answering))),
            "owns": not (is_dated and who not in phrase_set("tasks.group")),
            "bare": not (is_dated and self._is_pressing(sentence, who, deed)),
            "jotting": not self.is_brief and (bool(speaker) or not is_gerund(deed.partition(" ")[0])),
        }.get(pledge.form, False)
        if is_weak or (self._note.external and not speaker and not who.istitle() and pledge.form != "will"):
            return Owners()
        if who in phrase_set("tasks.second_person") and not is_dated:
            return Owners()
        if (pledge.form == "request" and not pledge.who) or who in phrase_set("tasks.second_person"):
            return Owners(tuple(filter(None, [answering or self._addressee(speaker)])))
        if not pledge.who or who in phrase_set("tasks.group"):
            is_own_memo = self.is_brief and not who and pledge.form in ("will", "must")
            is_jotted = is_own_memo or (pledge.form == "will" and bool(speaker))
            return self._implied(pledge, sentence) if is_dated or is_plain or is_jotted else Owners()
        if who in phrase_set("tasks.third_person"):
            if speaker or not (is_dated or is_plain):
                return Owners()
            subject, guest = cast.subject_of(sentence.text, ""), cast.addressee("")
            return subject if pledge.start and subject.are_sure else Owners((guest,) * bool(guest))
        is_chatter = speaker and not self.is_brief and not (is_dated or is_plain) and len(terms(deed)) < 4
        if is_chatter or (who in phrase_set("tasks.first_person") and self._note.external and not speaker):
            return Owners()
        owners = cast.named(pledge.who, speaker)
        # Only a person or a firm will send, book or draft a thing, so the name needs no page.
        is_named = self.is_brief or not any(map(is_initials, pledge.who))  # `PR to merge`
        is_agent = sentence.is_listed_task or (
            is_plain and is_named and pledge.form not in ("jotting", "bare")
        )
        is_sure = owners.are_sure or (is_agent and all(map(looks_like_name, pledge.who)))
        return owners._replace(are_sure=is_sure and not self._note.external)

    def _is_pressing(self, sentence: Sentence, who: str, deed: str) -> bool:
        """In a list, or after a speaker's name, the first word is seldom a subject."""
        if sentence.is_listed_task or sentence.speaker or who in STOP_WORDS or is_plain_deed(who):
            return False
        days = self._days_left(deed)
        is_near = days is not None and 0 <= days <= _DAYS_OF_A_DEADLINE
        return not self._note.external and (
            is_near or is_plain_deed(deed.partition(" ")[0].removesuffix("s"))
        )

    def _implied(self, pledge: Pledge, sentence: Sentence) -> Owners:
        """`Ann owns it, and will send it` is Ann's. `Will send it` and `we'll send it` are the speaker's."""
        opening = sentence.text.partition(" ")[0]
        if pledge.start and not pledge.who and not sentence.speaker:
            return self._cast.named([opening], "")
        speaker = sentence.speaker or (
            "" if pledge.who or self.is_brief else self._presenters.get(sentence.place.heading, "")
        )
        is_own = speaker or (self.is_brief and self._cast.is_call and not self._note.external)
        return self._cast.voice(speaker) if is_own else Owners()

    def _with_context(self, noted: Noted, sentence: Sentence, previous: Sentence | None) -> Noted:
        """`I'll send it` needs the sentence before it, and `Comment on the issue` needs its topic."""
        deed, place, text, passages = Wording(noted.deed), sentence.place, noted.text, noted.passages
        points_back = bool(loose_pointers(deed)) and text == sentence.text and not noted.counterpart
        stands_alone = (
            len(set(terms(text.partition(noted.deed)[0])) - set(terms(" ".join(noted.owners.names)))) > 1
        )
        is_vague = len(deed.terms) <= (_CLEAR_ALONE if points_back else 1) and not stands_alone
        is_next = previous and previous.passage.id == sentence.passage.id - 1 and not previous.is_withdrawn
        if (
            previous
            and is_next
            and is_vague
            and previous.wording.terms
            and noted.says == "pledge"
            and len(previous.text) < _LONGEST_TASK / 2
        ):
            noted = noted._replace(deed=f"{noted.deed} {previous.text}" if deed.terms else previous.text)
            text, passages = (
                f"{text.rstrip('.')} ({previous.text.rstrip('.')})",
                (*passages, previous.passage),
            )
        if place.topic and not self.is_brief and (points_back or len(deed.terms) <= _CLEAR_ALONE):
            heading = self._note.passages[place.heading]
            if not heading.held and WITHHELD not in place.topic:
                text, passages = f"{place.topic}: {text}", (*passages, heading)
        return noted._replace(text=text, passages=passages)

    def _due(self, text: str) -> str:
        return due_date(text, (self._letter or self._note).date, self._date_order)

    def _days_left(self, text: str) -> int | None:
        return days_to_deadline(text, (self._letter or self._note).date, self._date_order)

    def _addressee(self, speaker: str) -> str:
        return (self._letter and self._letter.recipient) or self._cast.addressee(speaker)
