"""An email in a note: who wrote which lines, and what is only header, signature or history."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, pairwise

from wikifold.language.vocabulary import any_pattern, any_phrase, phrases
from wikifold.names import is_generic_name
from wikifold.notes.formats.turns import person
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant, Role
from wikifold.notes.roster.entries import merge, people_named
from wikifold.notes.roster.shapes import is_name
from wikifold.text.patterns import lazy

Cast = dict[int, tuple[Role | None, str]]
"""The role and speaker that a layout gives a line, by where the line starts. None keeps its role."""

PREFIXES = lazy(rf"(?i)^(?:(?:{any_phrase('mail.reply')}|{any_phrase('mail.forward')}) ?[:：] *)+")
FORWARD = lazy(rf"(?i){any_phrase('mail.forward')} ?[:：]")
FORWARD_MARK = lazy(rf"(?im)^{any_pattern('mail.forward_mark')} *$")
WROTE = lazy(rf"{any_phrase('mail.wrote')}[^:]{{0,120}}:$")
_ORIGINAL = lazy(rf"(?i)-{{2,20}} ?{any_phrase('mail.original')}")
_SIGNATURE = lazy(rf"(?i)-- ?|{any_phrase('mail.device')} .{{1,40}}|{any_pattern('mail.footer')}.*")
_SIGN_OFF = lazy(rf"(?i){any_pattern('mail.sign_off')}[,!.]?")
_POSTSCRIPT = lazy(r"(?i)(?:p\.? ?)+[sd]\b")
_ADDRESS = lazy(r"[<\[(]?(?:mailto:)?[\w.+'-]{1,64}@[\w.-]+[>\])]?")
_HEADERS = {
    name.lower(): kind
    for kind in ("other_headers", "from", "to", "sent", "subject")
    for name in phrases(f"mail.{kind}")
}
_MARKING_HEADER = lazy(rf"(?m)^[> *]*(?:({any_phrase('mail.subject')})|Sensitivity)\** ?[:：][* ]*(.+)")
_LONGEST_SIGNATURE = 10


@dataclass
class Letter:
    sender: Participant | None
    recipients: tuple[Participant, ...] = ()
    subject: str = ""
    sent: str = ""
    cast: Cast = field(default_factory=dict)
    own: list[Line] = field(default_factory=list)
    """What the sender wrote."""

    @property
    def parties(self) -> tuple[Participant, ...]:
        return merge([*filter(None, [self.sender]), *self.recipients])


@dataclass
class _Message:
    head: list[Line]
    headers: dict[str, str]
    body: list[Line] = field(default_factory=list)


def read_letter(lines: Sequence[Line]) -> Letter | None:
    """None unless the note opens with an email's headers."""
    if not any(_headers_at(lines, at).head for at in range(min(len(lines), 4))):
        return None
    _, first, *earlier = _messages(lines)
    subject = first.headers.get("subject", "")
    letter = Letter(
        None, people(first.headers.get("to", "")), PREFIXES.sub("", subject), first.headers.get("sent", "")
    )
    letter.sender, letter.own = _cast(first, letter.cast)
    # What is forwarded is the point of the email. Anything older was answered, and is history.
    if earlier and (FORWARD.match(subject) or FORWARD_MARK.match(earlier[0].head[0].words)):
        _cast(earlier.pop(0), letter.cast)
    for message in earlier:
        letter.cast |= {line.start: ("meta", "") for line in message.head}
        letter.cast |= {line.start: ("quote", "") for line in message.body}
    return letter


def header_marks(text: str) -> list[str]:
    """The subject and sensitivity of each message that `text` holds, as margins."""
    found = _MARKING_HEADER.findall(text)
    return [f"{'title' if subject else 'sensitivity'}: {PREFIXES.sub('', value)}" for subject, value in found]


def people(header: str) -> tuple[Participant, ...]:
    """Those whom a header names. An address on its own is never written anywhere."""
    pieces = re.split(r"[;\0]", _ADDRESS.sub("\0", header[:5000]))
    found: list[Participant] = []
    for piece in filter(None, (piece.strip(" ,\"'") for piece in pieces)):
        listed = people_named(piece) if "," in piece else []
        found += listed if len(listed) > 1 and " " in listed[0].name else [person(piece)]
    return tuple(who for who in found if is_name(who.name) and not is_generic_name(who.name))


def signature_at(lines: Sequence[str]) -> int:
    """The line on which the signature starts, or the number of lines."""
    end = next((at for at, line in enumerate(lines) if _SIGNATURE.fullmatch(line)), len(lines))
    written = [at for at in range(end) if lines[at].strip()]
    for at in written[1:][-_LONGEST_SIGNATURE:]:
        if _SIGN_OFF.fullmatch(lines[at].strip()) and not any(map(_is_sentence, lines[at + 1 : end])):
            return at
    return end


def _is_sentence(line: str) -> bool:
    words = line.split()
    lower = sum(word.isalpha() and word.islower() for word in words)
    return lower >= 3 or (lower > 0 and words[-1][-1] in ".?!" and words[-1].islower())


def _headers_at(lines: Sequence[Line], start: int) -> _Message:
    """Without a head unless a sender and two more headers stand there. `From: 10:00` names no sender."""
    message = _Message([], {})
    for line in lines[start : start + 12]:
        name, _, value = line.words.replace("：", ":", 1).partition(":")
        kind = _HEADERS.get(name.strip().lower())
        if kind is None:
            break
        message.head.append(line)
        message.headers[kind] = "; ".join(filter(None, (message.headers.get(kind), value.strip())))
    sender = message.headers.get("from", "")
    return message if len(message.headers) > 2 and ("@" in sender or people(sender)) else _Message([], {})


def _messages(lines: Sequence[Line]) -> Iterator[_Message]:
    """What stands above the first headers, and then each message."""
    message, at = _Message([], {}), 0
    while at < len(lines):
        line = lines[at]
        is_quoted_below = at + 1 < len(lines) and lines[at + 1].quote
        is_attribution = WROTE.search(line.words[:300]) and re.search(r"@|\d:\d\d", line.words)
        marks = (
            FORWARD_MARK.match(line.words)
            or _ORIGINAL.match(line.words)
            or (is_attribution and not is_quoted_below)
        )
        opens = bool(marks and message.head and not line.quote)
        following = _headers_at(lines, at + opens)
        following.head[:0] = [line] if opens else []
        if following.head:
            yield message
            message = following
        else:
            message.body.append(line)
        at += len(following.head) or 1
    yield message


def _cast(message: _Message, cast: Cast) -> tuple[Participant | None, list[Line]]:
    """Gives the sender's lines to the sender, and returns both."""
    sender = next(iter(people(message.headers.get("from", ""))), None)
    written = [line for line in message.body if not line.quote and not WROTE.search(line.words[:300])]
    names = (sender.name, sender.name.split()[0]) if sender else ()
    added = _added_below(written, names)
    written = written[: len(written) - len(added)]
    words = [line.words for line in written]
    end = signature_at(words)
    if sender:  # A signature may also be only the sender's name and what stands under it.
        signed = (at for at in range(max(1, end - _LONGEST_SIGNATURE), end) if words[at] in names)
        end = next((at for at in signed if not any(map(_is_sentence, words[at + 1 : end]))), end)
        sender = replace(sender, affiliation=sender.affiliation or _affiliation(sender.name, words[end:]))
    greets = bool(words) and words[0].endswith(",") and len(words[0].split()) <= 4
    # With no blank line under it, a greeting is part of the first sentence, which must not go with it.
    own = written[greets and all(line.opens for line in written[1:2]) : end]
    cast |= {line.start: ("quote" if line.quote else "meta", "") for line in (*message.head, *message.body)}
    cast |= {line.start: (None, sender.name if sender else "") for line in own}
    cast |= {line.start: (None, "") for line in added}
    return sender, own


def _added_below(written: list[Line], names: Sequence[str]) -> list[Line]:
    """What whoever pasted the mail typed under its signature. A postscript is still the sender's."""
    for at, (sign_off, name) in enumerate(pairwise(written)):
        if _SIGN_OFF.fullmatch(sign_off.words) and name.words in names:
            below = list(
                dropwhile(lambda line: not (line.opens and _is_sentence(line.words)), written[at + 2 :])
            )
            return [] if below and _POSTSCRIPT.match(below[0].words) else below
    return []


def _affiliation(name: str, signature: list[str]) -> str:
    """The line under the name, as in `Head of Kilns, Orvo Ltd`."""
    below = signature[signature.index(name) + 1 :][:1] if name in signature else []
    return next(
        (line for line in below if re.fullmatch(r"[^\d@:/]{3,80}", line) and not _SIGNATURE.fullmatch(line)),
        "",
    )
