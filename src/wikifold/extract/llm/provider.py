"""What is known about the configured model, and how to address it."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from wikifold.config import Config
from wikifold.extract.llm.errors import CallError
from wikifold.extract.llm.loader import load_litellm
from wikifold.frozen import frozen

_OLLAMA = "ollama_chat"
_LARGE_CONTEXT = 16_000
_OLLAMA_CONTEXT_STEP = 8192
"""Ollama reloads a model whenever the context size changes, so it is asked for in large steps."""


@frozen
class Provider:
    config: Config
    model: str
    name: str
    facts: dict[str, Any]
    """The model's row of litellm's table; empty for one it does not know."""

    @classmethod
    def of(cls, config: Config) -> "Provider":
        litellm = load_litellm()
        # Ollama's chat route applies the model's own template and takes a schema; `ollama/` does neither.
        model = config.model.replace("ollama/", f"{_OLLAMA}/", config.model.startswith("ollama/"))
        unknown = CallError(
            "the configured model is not a name that litellm knows",
            "write it as PROVIDER/NAME: ollama_chat/NAME, or openai/NAME for an OpenAI-style endpoint",
        )
        # Some providers take an address for a name, which would let a committed file choose the endpoint.
        if "://" in model:
            raise unknown
        try:
            bare, name, _, _ = litellm.get_llm_provider(model, api_base=config.api_base or None)
        except litellm.BadRequestError:
            raise unknown from None
        # The table itself: litellm's own look-ups call out to some providers.
        facts = litellm.model_cost.get(model) or litellm.model_cost.get(bare) or {}
        if name == _OLLAMA:
            # Without a row, litellm asks Ollama's default address about the model, whatever the endpoint is.
            litellm.model_cost.setdefault(model, {"litellm_provider": name, "mode": "chat"})
        return cls(config, model, name, facts)

    @property
    def context_tokens(self) -> int:
        """0 when unknown."""
        return self.config.context_tokens or int(self.facts.get("max_input_tokens") or 0)

    @property
    def is_small(self) -> bool:
        """Such a model gets a plain prompt and the word check. Ollama does not say what it is running."""
        if self.config.model_size or self.config.check_model:
            return self.config.model_size == "small"
        return self.context_tokens < _LARGE_CONTEXT if self.context_tokens else self.name == _OLLAMA

    @property
    def takes_schema(self) -> bool:
        """An unknown model is offered a schema: most local servers take one, and a refusal is handled."""
        return not self.facts or self.name == _OLLAMA or bool(self.facts.get("supports_response_schema"))

    def cost(self, prompt_tokens: int, reply_tokens: int) -> float | None:
        if self.name == _OLLAMA:
            return 0.0
        prices = self.facts.get("input_cost_per_token"), self.facts.get("output_cost_per_token")
        if prices[0] is None or prices[1] is None:
            return None
        return float(prices[0] * prompt_tokens + prices[1] * reply_tokens)

    def arguments(self, prompt_tokens: int, reply_tokens: int, refused: frozenset[str]) -> dict[str, Any]:
        """For `litellm.completion`, without the messages and the parameters that the model has `refused`."""
        reasons = self.facts.get("supports_reasoning") or refused & {"temperature", "max_tokens"}
        if reasons:
            reply_tokens += 8000
        limit = self.facts.get("max_output_tokens") or reply_tokens
        room = self.context_tokens - prompt_tokens if self.context_tokens > prompt_tokens else reply_tokens
        arguments = {
            "model": self.model,
            "api_base": self.config.api_base or None,
            "api_key": self._key(),
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": min(
                reply_tokens, limit, room
            ),
            **({} if reasons else {"temperature": 0}),
            "drop_params": True,
            "timeout": self.config.timeout,
            "max_retries": 0,
        }
        if self.name == _OLLAMA:
            # Its default context is small, and it drops the start of a longer prompt without a word.
            steps = (prompt_tokens + reply_tokens) // _OLLAMA_CONTEXT_STEP + 1
            arguments["num_ctx"] = self.config.context_tokens or steps * _OLLAMA_CONTEXT_STEP
            arguments["extra_body"] = {"truncate": False}
        return arguments

    def _key(self) -> str | None:
        """None lets litellm read the provider's own variable."""
        if self.config.api_key:
            return self.config.api_key
        keyless = self.name != _OLLAMA and _is_loopback(self.config.api_base)
        if keyless and not load_litellm().validate_environment(self.model)["keys_in_environment"]:
            return "unused"
        return None


def _is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
