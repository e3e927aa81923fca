"""A masked note becomes claims: `builtin` or a model proposes them, and `verify` checks both."""

from wikifold.config import Config
from wikifold.extract.protocol import Extractor

__all__ = ["Extractor", "make_extractor"]


def make_extractor(config: Config) -> Extractor:
    """The configured extractor. Call it early: litellm then loads while other work goes on."""
    if config.model == "builtin":
        from wikifold.extract.builtin import BuiltinExtractor

        return BuiltinExtractor(config)

    from wikifold.extract.llm.extractor import ModelExtractor
    from wikifold.extract.llm.loader import preload

    preload()
    return ModelExtractor(config)
