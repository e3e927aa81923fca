"""The people, tags and hints that a note's front matter states, in whatever shape."""

import re
from collections.abc import Iterator

from wikifold.config.kinds import ENTITIES, PEOPLE, THEMES
from wikifold.errors import NoteError
from wikifold.language.vocabulary import phrases
from wikifold.names import is_generic_name
from wikifold.notes.model import LINKS, PLACES, Participant
from wikifold.notes.roster.entries import merge, read_entry, read_names
from wikifold.notes.roster.find import Roster
from wikifold.notes.roster.person import Entry
from wikifold.notes.stamps import MARKING_KEYS
from wikifold.text.frontmatter import Document
from wikifold.text.plain import plain
from wikifold.text.properties import with_inline_fields

_ATTRIBUTE_KEYS = ("source_tier", "fetched_at", *MARKING_KEYS)


def stated_roster(document: Document) -> Roster:
    def listed(entry: str) -> list[Entry]:
        return [each for key in phrases(entry) for each in _entries(document.fields.get(key))]

    entries = listed("properties.present")
    if entries:  # On their own, these keys need not be about a meeting.
        entries += listed("properties.groups")
    absent = [person for person, _ in listed("properties.absent")]
    return Roster(
        merge(person for person, away in entries if not away),
        merge([*absent, *(person for person, away in entries if away)]),
    )


def authors_of(document: Document, byline: str) -> tuple[str, ...]:
    written = document.fields.get("authors") or document.fields.get("author") or byline
    return tuple(person.name for person in merge(person for person, _ in _entries(written)))


def tags_of(document: Document) -> tuple[str, ...]:
    values = document.strings("tags", "tag")
    if isinstance(document.fields.get("tags"), str):
        values = tuple(tag for value in values for tag in re.split(r",|\s(?=#)", value))
    return tuple(dict.fromkeys(filter(None, (tag.strip().lstrip("#") for tag in values))))


def attributes_of(document: Document) -> dict[str, str]:
    given = document.fields.get("attributes")
    pairs = given.items() if isinstance(given, dict) else ()
    attributes = {str(key): value for key, value in pairs if isinstance(value, str)}
    return attributes | {key: value for key in _ATTRIBUTE_KEYS if (value := document.string(key))}


def hints_of(document: Document) -> tuple[tuple[str, str], ...]:
    keys = [(kind, key) for kind in (ENTITIES, THEMES, PEOPLE) for key in phrases(f"properties.about_{kind}")]
    document = with_inline_fields(document, [key for _, key in keys], strict=True)
    pairs = (
        (kind, name)
        for kind, key in (*keys, (LINKS, LINKS), (PLACES, PLACES))
        for name in document.strings(key)
    )
    return tuple(dict.fromkeys(pairs))


def _entries(value: object, listed: bool = False) -> Iterator[Entry]:
    if isinstance(value, list):
        for item in value:
            yield from _entries(item, listed=True)
    elif isinstance(value, dict):
        yield from _mapped({str(key): item for key, item in value.items()})
    elif isinstance(value, str):
        for line in value.splitlines():
            words = plain(line)
            entries = read_entry(words, line) if listed or "\n" in value else read_names(words, line)
            # The key says that this is a person, even if the name has an unusual shape.
            if (
                not entries
                and listed
                and re.fullmatch(r"\w[^<>{}]{0,60}", words)
                and not is_generic_name(words)
            ):
                entries = [] if re.match(r"(?i)name\b", words) else [(Participant(words), False)]
            yield from entries


def _mapped(mapping: dict[str, object]) -> Iterator[Entry]:
    """`{name: Ann Lee, company: Orvo}`, `{Ann Lee: Orvo}` or `{Orvo: [Ann Lee]}`."""
    record = Document({key.lower(): value for key, value in mapping.items()}, "", 0)
    if "name" in record.fields:
        organisation = record.string("affiliation", "organization", "organisation", "org", "company")
        affiliation = ", ".join(filter(None, (organisation, record.string("role", "title"))))
        person = Participant(
            record.string("name"), affiliation, record.string("handle", "github").lstrip("@")
        )
        if person.name and not is_generic_name(person.name):
            yield person, record.string("present", "attended").lower() in ("false", "no")
        return
    for key, value in mapping.items():
        yield from read_entry(plain(f"{key} ({value})")) if isinstance(value, str) else _entries(value)


def with_toml(document: Document, path: str) -> Document:
    """Static site generators put TOML between lines of `+++`. It is blanked, so that offsets hold."""
    block = re.match(r"(?s)\s*\+\+\+\s*?\n(\w+ *=.*?\n)\+\+\+", document.body)
    if not block:
        return document
    import json
    import tomllib

    try:
        # Every scalar becomes text, as in YAML front matter.
        table = json.loads(json.dumps(tomllib.loads(block[1]), default=str), parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise NoteError("the front matter is not valid TOML", "repair it", path=path) from error
    fields = {key.lower(): str(value) if isinstance(value, bool) else value for key, value in table.items()}
    body = re.sub(r"[^\r\n]", " ", block[0]) + document.body[block.end() :]
    return Document(fields | document.fields, body, document.body_line)
