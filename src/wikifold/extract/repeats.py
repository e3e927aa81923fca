"""Asks a model whether one note says all that another does, by checking its sentences like lines."""

from wikifold.claims import Claim, Extraction
from wikifold.config import Config
from wikifold.guard import Guard
from wikifold.notes.model import STATEMENT_ROLES, Note
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.topics import with_topic


def says_all(best: Note, spare: Note, config: Config) -> bool | None:
    """None if the model is too small to check, or may not see the whole of both. Raises `ModelError`."""
    from wikifold.extract.llm.check import NO_PAGE, LineChecker
    from wikifold.extract.llm.client import ModelClient

    client, guard = ModelClient(config), Guard(config.confidential_terms)
    source, other = (guard.mask_note(note).note for note in (best, spare))
    if client.provider.is_small or (source.passages, other.passages) != (best.passages, spare.passages):
        return None
    cited = tuple(passage.id for passage in source.passages if passage.text)
    said = (with_topic(p.speaker, p.text) for p in other.passages if p.text and p.role in STATEMENT_ROLES)
    claims = Extraction(tuple(Claim(text, cited, NO_PAGE) for text in said))
    return not LineChecker(client, config).check(claims, source, Catalog()).dropped
