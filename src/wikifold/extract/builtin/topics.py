_NUMBERING = re.compile(
    r"^(?:\d[\d.:]{0,9}(?: and [\d.]{1,9})?(?:[.):]| \||(?<=\.\d)) +|第\d+号議案 *|(?i:agenda topic|agenda item|item \d+):? +)"
)
_ASIDE = re.compile(
    r"\[[^\[\]]{0,40}\]|[(（][^()（）]{0,60}(?:[)）]|$)|(?<!\S)[\w./-]{0,60}#\d+|(?<!\S)\d{1,2}[:.]\d\d(?::\d\d)?$"
)
_MEETING_TITLE = re.compile(r"(?i)^(?=.*(?:\d\d|#\d))(?=.*(?:meeting\b|minutes|会議))|^\d{4}[年/-]\d")


@lru_cache(maxsize=4096)
def topic_name(heading: str) -> str:
    """The heading as a topic; empty when it is an agenda label, a date, a meeting's name or too long."""
    if len(heading) > 3 * _MAX_TOPIC_CHARS or WITHHELD in heading or _MEETING_TITLE.search(heading):
        return ""
    name = _ASIDE.sub(_drop_unless_code, _NUMBERING.sub("", tidy(without_links(heading))))
    name = " ".join(name.split()).strip(" :：.。-–—,|").removesuffix("について")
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
    return all(term in _LABEL_TERMS or term[0].isdigit() for term in terms(name))


class Topics:
    """The topics of one note."""

    def __init__(self, note: Note) -> None:
        self._title = note.title
        self._titles = {p.text for p in note.passages if p.role == "heading" or ISSUE_TITLE.search(p.text)}
        self._names: dict[tuple[str, ...], list[str]] = {}

    def above(self, passage: Passage) -> list[str]:
        """Outermost first. The note's title is left out, since every line shows it."""
        if passage.topics not in self._names:
            names = (self._name(heading) for heading in passage.topics if heading != self._title)
            self._names[passage.topics] = [name for name in names if name]
        return self._names[passage.topics]

    def of(self, passage: Passage) -> str:
        """The innermost topic, with the one above it when it is a single word."""
        *outer, inner = self.above(passage) or [""]
        is_slight = len(terms(inner)) < 2 and outer and len(outer[-1] + inner) < _MAX_TOPIC_CHARS
        return f"{outer[-1]} / {inner}" if is_slight and inner not in outer[-1] else inner

    def _name(self, heading: str) -> str:
        name = topic_name(heading)
        return name if heading in self._titles or not _is_remark(name) else ""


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
