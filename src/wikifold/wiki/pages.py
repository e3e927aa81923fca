"""Reads what the catalog needs from a page, and drafts new pages from templates."""

import re
from collections.abc import Iterable, Mapping

from wikifold.config import ENTITIES, PEOPLE, THEMES, Kind
from wikifold.errors import NoteError
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import tokens
from wikifold.names import name_key
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.text.patterns import lazy
from wikifold.text.properties import with_inline_fields
from wikifold.wiki.catalog import Page
from wikifold.wiki.layout import Files, slug_of
from wikifold.wiki.lines import escape, short_hash, unescape
from wikifold.wiki.sections import Outline, heading_words
from wikifold.wiki.shipped import shipped_text
from wikifold.wiki.summary import uncited
from wikifold.wiki.topics import topic_of

_TOPICS_KEPT = 40
# Never its name or where it was drafted, which only front matter may state.
_INLINE_KEYS = {
    *("affiliation", "company", "employer", "organisation", "organization", "position", "role", "birthday"),
    *("alias", "aliases", "email", "status", "type", "category", "tags", "industry", "sector", "founded"),
}
_IN_TWO_SCRIPTS = lazy(r"([ -ɏ]+?) ?[(（]([^\x21-ɏ]+)[)）]")
_FIRST_HEADING = lazy(r"\s*# +([^\r\n]+)")
# A page kept by hand often opens with `Buyer at [[Orvo]]`.
_ROLE_ROW = lazy(
    r"\s*(?:# [^\n]*\n\s*)?(?!.*\b(?i:former|ex|was)\b)[^\n.\[]{2,60}(?:,| at| @) \[\[([^\[\]|#]+)"
)
_SECTION_NAME = lazy(r"overview|summary|profile|about|background|notes|details|verified facts", re.IGNORECASE)
_PLACEHOLDER = lazy(r"\{\{\s*(\w+)\s*\}\}")
# A template kept by hand asks for its parts like this: <1-3 lines on the theme>, YYYY-MM-DD.
_PROMPT_ROW = lazy(r"^(?:(?:- )?<(?![!/])[^<>= \n]* [^<>=\n]*>[ \t]*|- YYYY-MM-DD.*)\r?$\n?", re.MULTILINE)
_PROMPT_VALUE = lazy(r"""(?<=[:\-\[,]) *["']?<[^<>\n]+>["']?,?(?= *(?:[\]#<]|$))""", re.MULTILINE)


def read_page(path: str, data: bytes, kind: Kind) -> Page:
    """A page that cannot be parsed is still known by its slug; `check` reports it."""
    slug = slug_of(path)
    try:
        document = read_properties(decode(data, path).text, path)
    except NoteError:
        return Page(path, kind.name, slug, keys=(name_key(slug, kind.name),) * 2)
    title = document.string("title")
    written = _filled((document.string("name"), "" if _is_job(title, slug, kind) else title))
    names = [name for name in written if name != slug] or _title(document.body, kind) or [slug]
    if kind.name == PEOPLE:
        names = [each for name in names for each in _spellings(name)]
    handles = (
        f"@{handle.lstrip('@')}" for handle in _filled(document.strings("handles", "handle", "github"))
    )
    also = _filled((*document.strings("aliases", "alias"), *document.strings("email", "emails")))
    addresses = [name for name in also if "@" in name[1:]]
    aliases = (*names[1:], *(name for name in also if name not in addresses), *handles)
    affiliation = document.string("affiliation", "organisation", "organization", "company", "employer")
    if not affiliation and kind.name == PEOPLE and (role := _ROLE_ROW.match(document.body)):
        affiliation = role[1].rpartition("/")[2]
    drafted = (document.string("drafted_in"), document.string("drafted_as"))
    return Page(
        path,
        kind.name,
        names[0],
        aliases,
        "".join(_filled([affiliation])),
        "" if kind.name in (PEOPLE, ENTITIES) else _overview(document.body),
        active=kind.name != THEMES or not is_closed(document.string("status")),
        drafted=drafted if all(drafted) else (),
        keys=tuple(name_key(name, kind.name) for name in (names[0], slug, *aliases)),
        topics=_topics(document.body, kind) if kind.name == THEMES else (),
        addresses=tuple(map(address_hash, addresses)),
        role="".join(_filled([document.string("role", "position", "job_title")])),
        has_log=kind.name != THEMES or Outline(document.body).section(kind.log_sections) is not None,
    )


def read_properties(text: str, path: str) -> frontmatter.Document:
    return with_inline_fields(frontmatter.parse(text, path), _INLINE_KEYS)


def is_closed(status: str) -> bool:
    """Whether a theme's own `status` says that it is over."""
    return bool(status) and heading_words(status) in phrase_set("vault.closed")


def address_hash(address: str) -> str:
    return short_hash(address.casefold())


def template(name: str, files: Files) -> str:
    """The wiki's own template, or else the one that ships with wikifold."""
    own = files.read(f"templates/{name}")
    return shipped_text(f"templates/{name}") if own is None else decode(own, f"templates/{name}").text


def new_page(
    kind: Kind, files: Files, name: str, fields: Mapping[str, object], values: Mapping[str, str]
) -> str:
    """A page from the kind's template, with a log section. `values` fill `{{placeholders}}`."""
    values = {"name": name, "title": name, **values}
    text = template(kind.template, files).replace("\r\n", "\n")
    if kind.adopted and files.read(f"templates/{kind.template}") is None:
        text = text.replace(f"## {kind.log_sections[-1]}\n", f"## {kind.log_sections[0]}\n")
    rows = Outline(text).rows
    split = frontmatter.parse(_PLACEHOLDER.sub("x", text), f"templates/{kind.template}").body_line
    head = _PROMPT_VALUE.sub("", "".join(rows[:split])).replace(": YYYY-MM-DD", ": {{date}}")
    head = _PLACEHOLDER.sub(lambda found: frontmatter.scalar(values.get(found[1], "")), head)
    body = re.sub(r"(?m)^# +<[^<>\n]+>$", "# {{name}}", without_prompts("".join(rows[split:])), count=1)
    body = re.sub(r"\n{3,}", "\n\n", _PLACEHOLDER.sub(lambda found: escape(values.get(found[1], "")), body))
    filled = {key: value for key, value in fields.items() if value}
    outline = Outline(frontmatter.set_fields(head + body, {"name": name, **filled}))
    has_log = outline.section(kind.log_sections) is not None
    return outline.text if has_log else outline.with_section(kind.log_sections[0])


def without_prompts(text: str) -> str:
    return _PROMPT_ROW.sub("", text)


def _filled(values: Iterable[str]) -> list[str]:
    return [value for value in values if value and value[0] != "<"]


def _spellings(name: str) -> list[str]:
    """`Li Wei (李伟)` is two names of one person, and some vaults file people as `@Jane Doe`."""
    if both := _IN_TWO_SCRIPTS.fullmatch(name):
        return list(both.groups())
    return [name.removeprefix("@") if " " in name else name]


def _is_job(title: str, slug: str, kind: Kind) -> bool:
    """On `Jane Doe.md`, `title: Director` is what she does."""
    words = set(tokens(slug.replace("-", " ")))
    return kind.name == PEOPLE and len(words) > 1 and title.isascii() and words.isdisjoint(tokens(title))


def _title(body: str, kind: Kind) -> list[str]:
    found = _FIRST_HEADING.match(body)
    if not found or found[1].startswith("<") or _SECTION_NAME.match(found[1]):
        return []
    if any(re.match(rf"{re.escape(name)}(?![a-z])", found[1], re.IGNORECASE) for name in kind.log_sections):
        return []
    return [unescape(found[1].strip())]


def _topics(body: str, kind: Kind) -> tuple[str, ...]:
    lines = [line for _, line in Outline(body).lines(kind.log_sections)][-_TOPICS_KEPT:]
    return tuple(dict.fromkeys(filter(None, (topic_of(unescape(line.text)) for line in lines))))


def _overview(body: str) -> str:
    outline = Outline(body)
    text = outline.text_of(("Overview", "Summary", "概要"))
    if not text.strip() and len(outline.headings) > 1:
        rows = range(outline.headings[0].body, outline.headings[1].row)
        text = "".join(outline.rows[row] for row in rows if row not in outline.hidden)
    return unescape(" ".join(without_prompts(uncited(text)).split()))[:600]
