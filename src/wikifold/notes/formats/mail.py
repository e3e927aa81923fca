"""One email, without what it quotes and without its signature."""

import codecs
import contextlib
import re
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from wikifold.errors import NoteError
from wikifold.language.vocabulary import any_phrase
from wikifold.notes.formats.common import document, read_text
from wikifold.notes.formats.plain_text import as_markdown
from wikifold.notes.letter import FORWARD, FORWARD_MARK, PREFIXES, WROTE, header_marks, people, signature_at
from wikifold.notes.stamps import stamp_among

_HEADERS = rf"\**{any_phrase('mail.from')} ?[:：].*\n(?:\**[^\W\d]{{1,12}}(?:-\w+)? ?[:：].*(?:\n|$)){{2,}}"
_EARLIER_MAIL = re.compile(rf"(?m)^(?:-{{2,20}} ?(?i:{any_phrase('mail.original')}).*|{_HEADERS})")


def convert(path: str, data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = read_text(path, data, any_line_length=True).encode()
    try:
        message = message_from_bytes(data.lstrip(), policy=policy.default)
        subject, sender, sent = (
            " ".join(str(message.get(key, "")).split()) for key in ("subject", "from", "date")
        )
        recipients = people("; ".join(str(message.get(key, "")) for key in ("to", "cc")))
        labels = _labels(message)
        part = message.get_body(("plain", "html"))
        if part is not None and not _text(path, part).strip():
            part = message.get_body(("html",))
        attached = sum(
            bool(item.get_filename()) and item.get_content_maintype() != "image" for item in message.walk()
        )
    except (ValueError, LookupError, AttributeError, TypeError):  # The standard parser trips on bad headers.
        raise NoteError("the email's headers are damaged", "save it again, or as text", path=path) from None
    if not (subject or sender or sent):
        raise NoteError("it has no email headers", "if it is plain text, rename it to .txt", path=path)
    forwarded = bool(FORWARD.match(subject))
    text = _as_text(path, part) if part is not None else ""
    body = _own_words(text, forwarded=forwarded)
    if part is not None and part.get_content_subtype() != "html":
        body = as_markdown(body, titled=False)
    if not body.strip() and (attached or part is None):
        problem = "the email has no text of its own, and attachments are not read"
        raise NoteError(problem, "save them into the inbox", path=path)
    name = parseaddr(sender)[0]
    fields: dict[str, object] = {
        "title": PREFIXES.sub("", subject),
        "author": "" if forwarded or "@" in name else name,
        "recipients": [who.name for who in recipients],
        **stamp_among([*labels, *header_marks(text)]),
    }
    with contextlib.suppress(ValueError, OverflowError):
        fields["date"] = parsedate_to_datetime(sent).date().isoformat()
    if attached:
        fields["attributes"] = {"warning": "its attachments are not read; save them into the inbox"}
    return document(body, fields)


def _labels(message: Message) -> list[str]:
    """`Sensitivity: Company-Confidential`, and the labels that Outlook and mail gateways add."""
    names = re.compile(r"(?i)sensitivity|classification|msip_labels|protective-marking|keywords|gmail-labels")
    values = [str(value) for name, value in message.items() if names.search(name)]
    values += [f"{key}: {message[key]}" for key in ("x-confidential", "sensitivity") if key in message]
    return [label.strip() for value in values for label in re.split("[;,=]", value)]


def _text(path: str, part: Message) -> str:
    payload = part.get_payload(decode=True)
    data = payload if isinstance(payload, bytes) else b""
    with contextlib.suppress(LookupError, ValueError):  # A missing or wrong charset is guessed below.
        if charset := part.get_content_charset():
            data = data.decode(charset.replace("iso-8859-1", "cp1252")).encode()
    text = read_text(path, data, any_line_length=True)
    flowed = str(part.get_param("format")).lower() == "flowed"
    return re.sub(r"(?m)^(?!>|-- $)(.* )\n(?=[^>\n])", r"\1", text) if flowed else text


def _as_text(path: str, part: Message) -> str:
    if part.get_content_subtype() != "html":
        return _text(path, part)
    from wikifold.notes.formats import markup

    page = markup.parse(path, _text(path, part))
    markup.remove(page.select(".gmail_signature, .moz-signature, #Signature"))
    return markup.to_markdown(page)


def _own_words(text: str, *, forwarded: bool) -> str:
    # What is forwarded is the point of the email, so only its headers go.
    pieces = FORWARD_MARK.split(text, maxsplit=1)
    if forwarded and len(pieces) == 1:
        pieces = _EARLIER_MAIL.split(text, maxsplit=1)
    if len(pieces) == 2:
        unquoted = re.sub(r"(?m)^> ?", "", pieces[1]) if pieces[1].lstrip()[:1] == ">" else pieces[1]
        pieces[1] = re.sub(rf"^{_HEADERS}", "", unquoted.lstrip())
    return "\n\n".join(_without_signature(_without_quotes(piece)) for piece in pieces)


def _without_quotes(text: str) -> str:
    kept: list[str] = []
    quoting = False
    for line in _EARLIER_MAIL.split(text, maxsplit=1)[0].split("\n"):
        was_quoting, quoting = quoting, line.startswith(">")
        if quoting and not was_quoting:
            _drop_attribution(kept)
        kept.append("" if quoting else line)
    return "\n".join(kept).strip("\n").removesuffix("_" * 32)


def _drop_attribution(lines: list[str]) -> None:
    """`On Monday at 9:00, Ada <ada@example.org> wrote:` in any language, perhaps wrapped once."""
    while lines and not lines[-1].strip():
        lines.pop()
    last = lines[-1].rstrip() if lines else ""
    if not last.endswith((":", "：")):
        return
    if re.search(r"\d:\d\d|\d{4}", last):
        del lines[-1]
    elif len(lines) > 1 and re.search(r"\d:\d\d", lines[-2]):
        del lines[-2:]
    elif "@" in last or WROTE.search(last):
        del lines[-1]


def _without_signature(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(lines[: signature_at(lines)]).rstrip()
