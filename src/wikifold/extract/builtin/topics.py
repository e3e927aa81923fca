"""Which heading or parent bullet says what a passage is about."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import VERBS, has_clause, is_everyday
from wikifold.extract.builtin.tidy import is_cut_off, tidy, without_links
from wikifold.guard import WITHHELD
from wikifold.language.words import Cues, Wording, is_unspaced, terms, tokens
from wikifold.names import settle_name
from wikifold.names.words import word_set
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy

ISSUE_TITLE = lazy(r"#\d+\)?$")
_MAX_TOPIC_CHARS = 90
_MAX_LISTED = 12
# Words that arrange a meeting. A heading made only of these names no topic.
_LABEL_WORDS = word_set("""
    action acuerdos additional agenda agreed am announcement aob april attendees august background backlog
    blockers board business call check closing comment concerns conclusion consensus context continued
    current custom daily dates december decision description detail discussed discussion divers doing dr
    draft end existing faq february feedback final follow followup friday future general highlights
    housekeeping ideas info information initiating intro introduction issue item january jour july june key
    last link list main major march may meeting minutes misc miscellaneous monday monthly new news next
    nominated notas note notizen november october old open opening orden ordre outcome overview participants
    pending pm point potential pr present previous progress proposals proposed prs pull qa question quick
    recap regular remarks report request resolution results review round roundtable scheduled september
    session sonstiges staff standup status step summary sync tagesordnung takeaways task team temas themen
    thoughts thursday tl today todo topic tracking transcript tuesday upcoming update utc vote wednesday week
    weekly welcome working wrap yesterday based demo fix form inform ordered participant poll private public
    slido still tbd ais fcps día アジェンダ メモ 会議 共有事項 内容 前回 報告 報告事項 宿題 概要
    次回 決定事項 状況 相談 確認 課題 議事 議事録 議論 議題 質問 質疑応答 連絡事項
""")
_LABEL_TERMS = frozenset(terms(" ".join(_LABEL_WORDS)))
_UNREPORTED = Cues("""
    about the author, antitrust notice, antitrust policy, antitrust statement, disclaimer, external links,
    further reading, housekeeping, initiating comment, meeting details, meeting guidelines, meeting info,
    meeting logistics, next meeting agenda, participation and code, patent policy, regrets, related articles,
    related posts, see also, tracking comment, upcoming meetings, 次回
""")
_NUMBERING = lazy(
    r"^(?:\d[\d.:]{0,9}(?:(?:,| and) [\d.]{1,9}){0,5}(?:[.):]| [|–]|(?<=\.\d)) +|第\d+号議案 *"
    r"|(?i:agenda topic|agenda item|item \d+):? +)"
)
_ASIDE = lazy(
    r"\[[^\[\]]{0,40}\]|[(（][^()（）]{0,60}(?:[)）]|$)|(?<!\S)[\w./-]{0,60}#\d+|(?<!\S)\d{1,2}[:.]\d\d(?::\d\d)?$"
)
_PERSONAL_HEADING = lazy(r"(?i)(?:['’]s)? (?:updates?|report)$|さん$")
_PRESENTER = lazy(r"(?:[(（\[]| [-–—] )(?:led by |presented by )?(@?[^\W\d][\w .'’-]{1,40})[)）\]]?$")
_MEETING_TITLE = lazy(
    r"(?i)^(?=.*(?:\d\d|#\d))(?=.*(?:meeting\b|minutes|会議))|^\d{4}[年/-]\d"
    r"|^(?:notes|scribe|moderator|chair|facilitator): "
)


@lru_cache(maxsize=4096)
def topic_name(heading: str) -> str:
    """The heading as a topic; empty when it is an agenda label, a date, a meeting's name or too long."""
    if len(heading) > 3 * _MAX_TOPIC_CHARS or WITHHELD in heading or _MEETING_TITLE.search(heading):
        return ""
    name = _ASIDE.sub(_drop_unless_code, _NUMBERING.sub("", tidy(without_links(heading))))
    name = " ".join(name.split()).strip(" :：.。-–—,|").removesuffix("について")
    name = name.rstrip("?") if 1 < len(name.split()) < 4 else name
    if name[:1] in '"“' and name[-1:] in '"”':
        name = name[1:-1].rstrip(".")
    limit = _MAX_TOPIC_CHARS // 2 if is_unspaced(name) else _MAX_TOPIC_CHARS
    if len(name) > limit or is_cut_off(name) or ". " in name or ("/" in name and " " not in name):
        return ""
    return "" if is_label(name) else name


def _drop_unless_code(aside: re.Match[str]) -> str:
    """Brackets that touch a word, as in `open(path)`, are part of it."""
    before = aside.string[aside.start() - 1 : aside.start()]
    touches = before.isascii() and before.strip() and not is_unspaced(aside[0])
    return aside[0] if touches else ""


def is_label(name: str) -> bool:
    """Whether a name only arranges the meeting. A long label may hold one word of its own."""
    found = terms(name)
    return sum(term not in _LABEL_TERMS and not term[0].isdigit() for term in found) <= (len(found) > 4)


class Topics:
    """The topics of one note."""

    def __init__(self, note: Note) -> None:
        outermost = Counter(passage.topics[0] for passage in note.passages if passage.topics)
        # A heading that stands over everything is a title too.
        self._own = {note.title} | {h for h, n in outermost.items() if n >= len(note.passages) - 3 > 20}
        self._titles = {p.text for p in note.passages if p.role == "heading" or ISSUE_TITLE.search(p.text)}
        self._title_terms = frozenset(terms(note.title))
        self._roster = tuple((person.name, person.handle) for person in note.participants)
        self._names: dict[tuple[str, ...], list[str]] = {}

    def above(self, passage: Passage) -> list[str]:
        """Outermost first. The note's title is left out, since every line shows it."""
        if passage.topics not in self._names:
            names = (self._name(heading) for heading in passage.topics if heading not in self._own)
            self._names[passage.topics] = [name for name in names if name]
        return self._names[passage.topics]

    def of(self, passage: Passage) -> str:
        """The innermost topic, with the one above it when it says too little alone."""
        *outer, inner = self.above(passage) or [""]
        is_plain = len(terms(inner)) < 2 or (len(tokens(inner)) == 2 and all(map(is_everyday, tokens(inner))))
        is_slight = is_plain and outer and len(outer[-1]) < _MAX_TOPIC_CHARS // 3
        return f"{outer[-1]} / {inner}" if is_slight and inner not in outer[-1] else inner

    def largest(self, passages: Iterable[Passage]) -> list[str]:
        """The outermost topics that have the most of these passages under them."""
        sizes = Counter(name for passage in passages for name in self.above(passage)[:1])
        return [name for name, _ in sizes.most_common(_MAX_LISTED) if _is_subject(name)]

    def named_by(self, items: Iterable[Passage]) -> list[str]:
        """The topics that the items of an agenda name."""
        return list(filter(_is_subject, (self._name(item.text) for item in islice(items, _MAX_LISTED))))

    def person(self, passage: Passage) -> str:
        """The participant under whose name a passage stands, as in a round of updates."""
        return next(filter(None, map(self._participant, reversed(passage.topics[-3:]))), "")

    def presenter(self, passage: Passage) -> tuple[str, str]:
        """The participant whose agenda item a passage stands under, as in `Billing (Mira)`, and the item."""
        for heading in reversed(passage.topics[-2:]):
            if heading in self._titles and (lead := _PRESENTER.search(heading)) and topic_name(heading):
                name = self._participant(lead[1])
                return name, tidy(without_links(heading))
        return "", ""

    def _participant(self, heading: str) -> str:
        name = _PERSONAL_HEADING.sub("", topic_name(heading))
        seat = settle_name(name, self._roster) if 0 < len(name.split()) < 5 and not name.isupper() else None
        return "" if seat is None else self._roster[seat][0]

    def _name(self, heading: str) -> str:
        name = "" if self._participant(heading) else topic_name(heading)
        found = set(terms(name))
        # `Board open discussion`, in the board's own minutes.
        if found & _LABEL_TERMS and found - _LABEL_TERMS <= self._title_terms:
            return ""
        return name if heading in self._titles or not _is_remark(name) else ""


def _is_subject(name: str) -> bool:
    """Whether a meeting can be said to have covered it, unlike someone's task or a lack of quorum."""
    is_task = re.match(r"[A-Z]\w* to (\w+)", name)
    return bool(name) and not (
        (is_task and is_task[1] in VERBS) or name.startswith("No ") or cues.LOGISTICS.within(Wording(name))
    )


def _is_remark(bullet: str) -> bool:
    """A parent bullet is often something that was said, and no name for what follows it."""
    wording = Wording(bullet)
    if wording.unspaced:
        return has_clause(wording) or bool(re.search("[?？、]|[がは].", bullet))
    is_question = bullet.endswith("?") and bullet[0].isupper() and len(wording.terms) > 3
    return not is_question and (has_clause(wording) or bullet.endswith("?") or len(wording.words) > 10)


@lru_cache(maxsize=4096)
def is_unreported(heading: str) -> bool:
    """Whether a section holds standing notices or pasted text, and nothing that happened."""
    return len(heading) <= 60 and _UNREPORTED.within(Wording(heading))
