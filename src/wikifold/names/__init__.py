"""Whether two names are the same, may be the same, or are no names at all."""

from wikifold.language.letters import fold_text
from wikifold.names.index import NameIndex
from wikifold.names.keys import name_key
from wikifold.names.mentions import Mention
from wikifold.names.roles import is_generic_name, is_job_title, split_affiliation
from wikifold.names.roster import settle_name
from wikifold.names.slugs import slugify

__all__ = [
    "Mention",
    "NameIndex",
    "fold_text",
    "is_generic_name",
    "is_job_title",
    "name_key",
    "settle_name",
    "slugify",
    "split_affiliation",
]
