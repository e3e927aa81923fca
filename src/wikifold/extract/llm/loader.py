"""litellm takes seconds to import, so it loads in the background, and only for a model."""

import logging
import os
import threading
from functools import cache
from typing import Any

_QUIET_AND_OFFLINE = {
    # No fetches of its own, such as the price list.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_OFFLINE_MODE": "true",
    # Otherwise it reads `.env`, and a committed one could redirect a key.
    "LITELLM_MODE": "PRODUCTION",
}
_lock = threading.Lock()


def preload() -> None:
    os.environ.update(_QUIET_AND_OFFLINE)
    threading.Thread(target=load_litellm, name="litellm-import", daemon=True).start()


def load_litellm() -> Any:
    """The litellm module, waiting for its import if need be."""
    with _lock:
        return _import()


@cache
def _import() -> Any:
    os.environ.update(_QUIET_AND_OFFLINE)
    import litellm

    litellm.suppress_debug_info = True
    # Its log messages quote requests and replies.
    logging.getLogger("LiteLLM").disabled = True
    return litellm
