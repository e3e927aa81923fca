"""One question to a model, with our own deadline and retries."""

import json
import queue
import random
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from time import sleep
from typing import Any, Generic

from wikifold.claims import Usage
from wikifold.config import Config
from wikifold.extract.llm import errors
from wikifold.extract.llm.loader import load_litellm
from wikifold.extract.llm.parts import halve, split
from wikifold.extract.llm.provider import Provider
from wikifold.extract.llm.replies import T, json_schema, read_reply
from wikifold.frozen import frozen
from wikifold.notes.model import Passage

_SCHEMA = "response_format"
_CHARACTERS_FOR_UNKNOWN_CONTEXT = {True: 18_000, False: 80_000}
"""For a small model, room for a 10,000-character note with its numbering and instructions."""
FIRST_WAIT = 0.5
LONGEST_WAIT = 60.0
"""A provider that asks for a longer pause is left for the next run."""


def count_tokens(text: str) -> int:
    """A high guess that needs no tokenizer: three bytes of English, or one Japanese character, a token."""
    return len(text.encode(errors="replace")) // 3 + 1


@frozen
class Prompt(Generic[T]):
    system: str
    user: str
    schema: type[T]
    max_tokens: int

    @property
    def whole(self) -> str:
        return "\n".join([self.system, self.user, json.dumps(json_schema(self.schema))])


class ModelClient:
    """Safe to share between threads."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._refused = frozenset[str]()

    @cached_property
    def provider(self) -> Provider:
        return Provider.of(self._config)

    def fits(self, prompt: Prompt[Any]) -> bool:
        if context := self.provider.context_tokens:
            return count_tokens(prompt.whole) + min(prompt.max_tokens, context // 3) <= context
        return len(prompt.whole) <= _CHARACTERS_FOR_UNKNOWN_CONTEXT[self.provider.is_small]

    def estimate(self, prompt: Prompt[Any], more_to_read: int = 0) -> Usage:
        """With half of the longest reply."""
        read, written = count_tokens(prompt.whole) + more_to_read, prompt.max_tokens // 2
        return Usage(1, read + written, self.provider.cost(read, written))

    def ask_in_parts(
        self, passages: Sequence[Passage], build: Callable[[Sequence[Passage]], Prompt[T] | None]
    ) -> tuple[list[tuple[Sequence[Passage], T]], Usage]:
        """One call if the passages fit, else one for each part that `build` has a question about."""
        answers, usage = [], Usage()
        waiting = split(passages, lambda part: not (prompt := build(part)) or self.fits(prompt))
        while waiting:
            part = waiting.pop(0)
            if not part or not (prompt := build(part)):
                continue
            try:
                reply, spent = self.ask(prompt.system, prompt.user, prompt.schema, prompt.max_tokens)
            except errors.CallError as error:
                error.usage = usage = usage + error.usage
                if not isinstance(error, errors.TooLongError) or not (halves := halve(part)):
                    raise
                waiting[:0] = halves
            else:
                usage += spent
                answers.append((part, reply))
        return answers, usage

    def ask(self, system: str, user: str, schema: type[T], max_tokens: int) -> tuple[T, Usage]:
        """The model's answer, and what all attempts used. Raises `CallError`, which carries the usage too."""
        usage, retries = Usage(), 0
        refused, spell_out = self._refused if self.provider.takes_schema else self._refused | {_SCHEMA}, False
        while True:
            spent = Usage(calls=1)
            try:
                request = self._request(system, user, json_schema(schema), max_tokens, refused, spell_out)
                content, finish_reason, spent = self._complete(request)
                answer = read_reply(content, finish_reason, schema)
            except errors.CallError as error:
                error.usage = usage = usage + spent
                if isinstance(error, errors.RejectedError) and (error.parameter or _SCHEMA) not in refused:
                    refused |= {error.parameter or _SCHEMA}
                    continue
                if retries >= self._config.retries or not _wait_to_retry(error, retries):
                    raise
                retries += 1
                if isinstance(error, errors.CutOffError):
                    max_tokens *= 3
                # Some servers accept a schema and ignore it.
                spell_out = spell_out or isinstance(error, errors.BadReplyError)
            else:
                self._refused |= refused
                return answer, usage + spent

    def _request(
        self,
        system: str,
        user: str,
        schema: dict[str, Any],
        max_tokens: int,
        refused: frozenset[str],
        spell_out: bool,
    ) -> dict[str, Any]:
        if spell_out or _SCHEMA in refused:
            system += (
                f"\nAnswer with one JSON object of this schema: {json.dumps(schema, separators=(',', ':'))}"
            )
        request = self.provider.arguments(count_tokens(system + user), max_tokens, refused)
        request["messages"] = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        if _SCHEMA not in refused:
            named = {"name": "reply", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": named}
        return request

    def _complete(self, request: dict[str, Any]) -> tuple[str, str, Usage]:
        response = _call_with_deadline(request, self._config.timeout)
        counts = getattr(response, "usage", None)
        read, written = (getattr(counts, name, 0) or 0 for name in ("prompt_tokens", "completion_tokens"))
        spent = Usage(1, read + written, self.provider.cost(read, written))
        if not response.choices:
            return "", "stop", spent
        choice = response.choices[0]
        extras = getattr(choice.message, "provider_specific_fields", None) or {}
        if extras.get("refusal") or getattr(choice.message, "refusal", None):
            return "", "refusal", spent
        return choice.message.content or "", choice.finish_reason, spent


def _call_with_deadline(request: dict[str, Any], seconds: float) -> Any:
    """An HTTP timeout restarts with each byte, so a trickling server would hold a plain call for ever."""
    litellm = load_litellm()
    outcome: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def call() -> None:
        try:
            outcome.put(litellm.completion(**request))
        except Exception as error:  # litellm lets the errors of many libraries through.
            outcome.put(error)

    threading.Thread(target=call, name="model-call", daemon=True).start()
    try:
        result = outcome.get(timeout=seconds)
    except queue.Empty:
        raise errors.timed_out(seconds) from None
    if isinstance(result, Exception):
        raise errors.explain(result, seconds) from None
    return result


def _wait_to_retry(error: errors.CallError, retries: int) -> bool:
    """Pause as the error calls for; False when another attempt cannot help."""
    if not isinstance(error, errors.TransientError):
        return isinstance(error, errors.BadReplyError)
    wait = FIRST_WAIT * 2**retries * random.uniform(1, 1.5) if error.wait is None else error.wait
    if wait > LONGEST_WAIT:
        return False
    sleep(wait)
    return True
