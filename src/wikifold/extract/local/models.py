"""Load the local models by name from the hub, once, and only when they are asked for."""

import importlib
import importlib.util
import os
import threading
from functools import cache
from typing import Any

from wikifold.config import ENTITIES, PEOPLE
from wikifold.errors import SetupError

EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NAME_MODEL = "dslim/bert-base-NER"
_KINDS = {"PER": PEOPLE, "ORG": ENTITIES}
# The tagger is overconfident: below this, one name in four is wrong.
_MIN_CONFIDENCE = 0.998
# Notes are extracted in threads, and a tokenizer must not be shared between them.
_IN_USE = threading.Lock()


def available() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def require() -> None:
    if not available():
        raise SetupError(
            "local_models is on, but the `local` extra is not installed",
            'install it with `pip install ".[local]"` in the wikifold checkout, or turn local_models off',
        )


def embed(texts: list[str]) -> list[list[float]]:
    """A unit vector for each text, so that a dot product is a cosine."""
    with _IN_USE:
        vectors: list[list[float]] = (
            _load(EMBEDDING_MODEL).encode(texts, normalize_embeddings=True, show_progress_bar=False).tolist()
        )
    return vectors


def tag_names(texts: list[str]) -> list[list[tuple[int, int, str]]]:
    """(start, end, kind) of each person and organisation that the model is sure of, for each English text."""
    with _IN_USE:
        tagged = _load(NAME_MODEL)(texts, batch_size=8) if texts else []
    return [
        [
            (int(name["start"]), int(name["end"]), _KINDS[name["entity_group"]])
            for name in names
            if name["entity_group"] in _KINDS and name["score"] >= _MIN_CONFIDENCE
        ]
        for names in tagged
    ]


@cache
def _load(name: str) -> Any:
    require()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    transformers = importlib.import_module("transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        if name == NAME_MODEL:
            return transformers.pipeline("token-classification", name, aggregation_strategy="first")
        return importlib.import_module("sentence_transformers").SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"the model {name} could not be loaded ({type(error).__name__})",
            "its first use downloads it from Hugging Face: check the connection, or turn local_models off",
        ) from error
