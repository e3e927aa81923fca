"""The wiki as one HTML page that needs nothing else."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from importlib.resources import files

_SCRIPTS = ("wiki", "parts", "reading", "search", "layout", "map", "map_view", "app")


def as_html(content: Mapping[str, object]) -> str:
    """The content is JSON that is only ever shown as text, and the browser runs no script but ours."""

    def read(name: str) -> str:
        return (files(__name__) / name).read_text("utf-8")

    script = "\n".join(('"use strict";', *(read(f"{name}.js") for name in _SCRIPTS)))
    parts = {
        "data": json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        "style": read("style.css"),
        "script": script,
        "hash": f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}",
    }
    return re.sub(r"/\* insert (\w+) \*/", lambda slot: parts[slot[1]], read("page.html"))
