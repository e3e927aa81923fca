"""The `local` extra: an embedding model and a name tagger that run on this machine."""

from wikifold.extract.local.models import available, embed, require, tag_names

__all__ = ["available", "embed", "require", "tag_names"]
