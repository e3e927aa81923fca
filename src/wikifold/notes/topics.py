"""The topic that a heading or a parent bullet names."""

import re
from functools import lru_cache

from wikifold.language.cues import is_label
from wikifold.language.grammar import has_clause, is_everyday
from wikifold.language.vocabulary import any_phrase
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.dates import MONTH_NUMBERS, written_date
from wikifold.text.patterns import lazy
from wikifold.text.plain import DECORATION, WITHHELD

TRACKED_ITEM = lazy(r"#\d+\)?$")
"""An agenda item that ends in its number in a tracker."""
_LONGEST_TOPIC = 110
_MOST_TITLE_WORDS = 8
_NUMBERING = lazy(r"^(?:\d[\d.:]{0,9}(?:[.):]| [|–]|(?<=\.\d)) +|第\d+号議案[ :：]*|[a-zIVX]{1,4}[.)] +)")
_ASIDE = lazy(
    r"(?<!\S)\[[^\[\]]{0,40}\]$|(?<![A-Za-z_\])])[(（][^()（）]{0,60}(?:[)）]|$)|[(（][^()（）]*、[^()（）]*[)）]"
    r"|(?<!\S)[\w./-]{0,60}#\d+|(?<!\S)\d{1,2}[:.]\d\d(?::\d\d)?$|<?https?://\S+"
)
_LEADING_LABEL = lazy(r"([^:：]{1,30}[:：] ?|(?:[A-Z]{2,} ){1,3}(?=[A-Z]))")
_SUFFIX = lazy(rf"{any_phrase('topics.suffixes')}$")
_WHICH_MEETING = lazy(
    r"#\d+|第\d+回|[(（][^()（）]*[)）]|\b\d+(?:st|nd|rd|th)\b|\b(?:[CK]?W|[Ww]eek )\d\d?\b"
    rf"|(?i:\b(?:{'|'.join(MONTH_NUMBERS)})\.?,? \d{{4}}\b)"
)
_WEEKDAY = lazy(rf"(?i)\W*{any_phrase('dates.weekdays')}\W*")
_MEETING_WORD = lazy(rf"(?i)(?:(?<![a-z])|(?=[^ -~])){any_phrase('topics.meeting_words')}(?![a-z])")


@lru_cache(maxsize=4096)
def topic_name(heading: str) -> str:
    """Empty when the heading only arranges the meeting, gives a date or is too long."""
    if len(heading) > 3 * _LONGEST_TOPIC or WITHHELD in heading:
        return ""
    name = _ASIDE.sub(" ", _NUMBERING.sub("", DECORATION.sub("", heading).strip()))
    name = " ".join(name.split()).strip(" :：.。-–—,|*")
    name = _without_leading_label(name)
    if name[:1] in '"“' and name[-1:] in '"”':
        name = name[1:-1].rstrip(".")
    name = _SUFFIX.sub("", name).rstrip("の ").replace(": ", " – ")
    is_long = len(name) > (_LONGEST_TOPIC // 2 if is_unspaced(name) else _LONGEST_TOPIC)
    is_path = "/" in name and " " not in name and name.islower()
    return "" if is_long or is_path or is_label(name) or _names_a_meeting(name) else name


def _without_leading_label(name: str) -> str:
    """`Agenda item: Depot lease` and `AGENDA ITEM Depot lease` are both about the lease."""
    found = _LEADING_LABEL.match(name)
    if not found:
        return name
    words = found[1].split()
    size = max(
        (n for n in range(1, len(words) + 1) if terms(words[n - 1]) and is_label(" ".join(words[:n]))),
        default=0,
    )
    return name.split(None, size)[-1] if size and (size == len(words) or found[1].isupper()) else name


def _names_a_meeting(name: str) -> bool:
    written = written_date(name) if any(map(str.isdigit, name)) else None
    if not written:
        return False
    rest = name[: written.start] + name[written.end :]
    return is_label(rest) or has_meeting_word(rest)


@lru_cache(maxsize=4096)
def theme_title(topic: str) -> str:
    """The topic as the title of a page. A sentence, a question or one everyday word makes none."""
    words = topic.split()
    while len(words) > 1 and not words[-1][0].isdigit() and is_label(words[-1]):
        words.pop()
    while len(words) > 1 and (words[0].lower() in STOP_WORDS or (is_label(words[0]) and len(words) > 2)):
        words.pop(0)
    title = " ".join(words).rstrip(" –-")
    if (
        not 1 < len(title) <= 60
        or len(words) > _MOST_TITLE_WORDS
        or re.search(r"[?？`!#@\"“&|]{1}\S|[?？]", title)
    ):
        return ""
    is_slight = len(words) == 1 and is_everyday(title.lower()) and title != topic
    if is_slight or is_label(title) or has_clause(Wording(title)):
        return ""
    return title[0].upper() + title[1:] if words[0].islower() and words[0].isalpha() else title


def has_meeting_word(title: str) -> bool:
    return any(len(found[0]) > 3 or is_unspaced(found[0]) for found in _MEETING_WORD.finditer(title))


def without_meeting_words(title: str) -> str:
    """`Minutes of the Harbour Trust board meeting #12, 4 May 2026` is about the `Harbour Trust board`."""
    if written := written_date(title):
        title = f"{title[: written.start]} {title[written.end :]}"
    title = _WHICH_MEETING.sub(" ", DECORATION.sub("", title))
    size = 0
    while size != len(title):
        size, title = len(title), re.sub(r"^(?:[\W_]+|[Tt]he |\d+\b)|(?:[\W_]|\b\d+)+$", "", title)
        found = [
            word for word in _MEETING_WORD.finditer(title) if word.start() == 0 or word.end() == len(title)
        ]
        title = title[: found[0].start()] + title[found[0].end() :] if found else title
        title = " ".join(word for word in title.split() if not _WEEKDAY.fullmatch(word))
    return " ".join(title.split())
