"""Why a call failed, in our own words: a provider's message may quote the key or the note."""

import email.utils
import re
import time

from wikifold.claims import Usage
from wikifold.errors import ModelError

_KEY_FIX = "set the provider's key variable, such as OPENAI_API_KEY, or WIKIFOLD_API_KEY"
_NO_CREDIT = ("credit balance", "insufficient_quota", "insufficient credits")
_FILTERED = ("content_filter", "content management policy", "content_policy_violation")
_TOO_LONG = ("context length", "context window", "context size", "too long", "too many tokens")


class CallError(ModelError):
    """A call that gave no usable answer."""

    usage = Usage()
    """What the failed attempts cost."""


class TransientError(CallError):
    """Worth another attempt, after `wait` seconds if the provider said how long."""

    transient = True
    wait: float | None = None


class BadReplyError(CallError):
    """The model answered, but not with what was asked for."""


class CutOffError(BadReplyError):
    """The reply used up its tokens."""


class RejectedError(CallError):
    """The provider refused the request as it was made."""

    parameter = ""
    """The one that it objected to, if it said."""


class TooLongError(CallError):
    """The prompt does not fit the model's context."""


def declined(by: str) -> CallError:
    return CallError(f"{by} declined the note", "use another model for this note, or `--model builtin`")


def timed_out(seconds: float) -> CallError:
    return CallError(
        f"the model timed out after {seconds:g} seconds",
        "check that it is running, or raise `timeout` or lower `concurrency` for a slow one",
    )


def explain(error: Exception, timeout: float) -> CallError:
    """Our error for one of litellm's."""
    status = getattr(error, "status_code", 0)
    message = " ".join(f"{cause} {getattr(cause, 'body', '')}" for cause in _chain(error)).lower()
    causes = " ".join(type(cause).__name__ for cause in _chain(error))
    if "Timeout" in type(error).__name__ and status != 504:
        return timed_out(timeout)
    if status in (401, 403) or "missing credentials" in message:
        sent = f"HTTP {status}" if status in (401, 403) else "none is set"
        return CallError(f"the model's provider did not accept the API key ({sent})", _KEY_FIX)
    if status == 404:
        return CallError(
            "the endpoint has no such model (HTTP 404)", "check the model's name and WIKIFOLD_API_BASE"
        )
    if status == 402 or any(sign in message for sign in _NO_CREDIT):
        return CallError(
            f"the model's provider asks for payment (HTTP {status})", "check the account's credit"
        )
    if "ContentPolicy" in causes or any(sign in message for sign in _FILTERED):
        return declined("the provider's content filter")
    if status == 413 or "ContextWindow" in causes or (status != 429 and any(s in message for s in _TOO_LONG)):
        return TooLongError(
            "the note does not fit the model's context", "set `context_tokens` to its real size"
        )
    if status in (400, 422) or "response_format" in message:
        rejected = RejectedError(
            f"the provider rejected the request (HTTP {status})", "check the model's name"
        )
        rejected.parameter = next((name for name in ("temperature", "max_tokens") if name in message), "")
        return rejected
    if status == 429:
        failure = TransientError(
            "the model's provider is limiting requests (HTTP 429)", "fold again later, or lower `concurrency`"
        )
    elif "ConnectError" in causes:
        failure = TransientError(
            "the model's endpoint cannot be reached", "start it, or check WIKIFOLD_API_BASE"
        )
    elif "StatusError" in causes:
        failure = TransientError(f"the model's provider failed (HTTP {status})", "fold again later")
    else:
        failure = TransientError(
            "the model's endpoint sent no readable answer", "check WIKIFOLD_API_BASE, or fold again later"
        )
    failure.wait = _retry_after(error)
    return failure


def _chain(error: BaseException) -> list[BaseException]:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return chain


def _retry_after(error: Exception) -> float | None:
    """The header holds seconds or a date. litellm often keeps it only on the error it wrapped."""
    for cause in _chain(error):
        if in_body := re.search(r"retryDelay\W{1,8}(\d+(?:\.\d+)?)s", str(cause)):  # Gemini
            return float(in_body[1])
        value = getattr(getattr(cause, "response", None), "headers", {}).get("retry-after", "")
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        if when := email.utils.parsedate_tz(value):
            return max(0.0, email.utils.mktime_tz(when) - time.time())
    return None
