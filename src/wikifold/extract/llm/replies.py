"""The schema a model is given, and the strict reading of its reply."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from wikifold.extract.llm.errors import BadReplyError, CutOffError, declined

T = TypeVar("T", bound=BaseModel)
_FIX = "fold again, or use a more capable model"


def json_schema(schema: type[BaseModel]) -> dict[str, Any]:
    """In the strict form that providers ask for: every key required, no others, no titles."""
    tree = schema.model_json_schema()
    _tighten(tree)
    return tree


def _tighten(node: dict[str, Any]) -> None:
    node.pop("title", None)
    node.pop("default", None)
    if "properties" in node:
        node.update(required=list(node["properties"]), additionalProperties=False)
    children = [*node.get("properties", {}).values(), *node.get("$defs", {}).values(), *node.get("anyOf", ())]
    for child in [*children, *([node["items"]] if "items" in node else [])]:
        _tighten(child)


def read_reply(content: str, finish_reason: str, schema: type[T]) -> T:
    """Reasoning, a code fence and remarks around the JSON are left out. Broken JSON is never mended."""
    content = content.strip()
    # Some servers put the opening tag in the prompt, so that the reply has only the closing one.
    if content.startswith("<think>") or ("</think>" in content and content[0] not in "{["):
        content = content.partition("</think>")[2].strip()
    if finish_reason == "length":
        problem = "was cut off" if content else "was empty, as reasoning used up its tokens"
        raise CutOffError(f"the model's reply {problem}", _FIX)
    if finish_reason in ("content_filter", "refusal"):
        raise declined("the model" if finish_reason == "refusal" else "the provider's content filter")
    if not content:
        raise BadReplyError("the model's reply was empty", _FIX)
    try:
        return schema.model_validate_json(_unwrapped(content))
    except ValidationError as error:
        broken = error.errors()[0]["type"] == "json_invalid"
        problem = "is not JSON, or was cut off" if broken else "does not fit the schema"
        raise BadReplyError(f"the model's reply {problem}", _FIX) from None


def _unwrapped(content: str) -> str:
    """Of two objects neither is chosen: all from the first to the last is taken, which is no JSON."""
    fenced = content.split("```")
    if len(fenced) == 3 and content[0] not in "{[":
        return re.sub(r"(?i)^json", "", fenced[1])
    start = re.search(r"^\{", content, re.MULTILINE)
    return content[start.start() : content.rfind("}") + 1] if start and content[0] != "[" else content
