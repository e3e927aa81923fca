"""Requests to a forge: paced, retried, and never sent to another host."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import httpx

from wikifold.forge.address import Address
from wikifold.forge.model import ForgeError, Refused, not_an_api
from wikifold.frozen import frozen

API_VERSION = "2022-11-28"
ATTEMPTS = 5
LONGEST_WAIT = 600.0
RUN_AGAIN = "nothing is lost; run it again later"


@frozen
class Clock:
    now: Callable[[], float] = time.time
    sleep: Callable[[float], None] = time.sleep


class Api:
    """One repository's part of the REST API. GitHub asks for writes one at a time, a second apart."""

    def __init__(
        self,
        address: Address,
        root: str,
        write_gap: float = 1.0,
        clock: Clock | None = None,
        patient: bool = True,
    ) -> None:
        self._token, self._write_gap, self._clock = address.token, write_gap, clock or Clock()
        self._root = f"{address.api}/{root}"
        self._attempts = ATTEMPTS if patient else 1
        self._next_write = 0.0
        self._client = httpx.Client(
            timeout=30 if patient else 5,
            headers={
                "Accept": "application/vnd.github+json",
                "Authorization": f"Bearer {address.token}",
                "User-Agent": "wikifold",
                "X-GitHub-Api-Version": API_VERSION,
            },
        )

    def disconnect(self) -> None:
        self._client.close()

    def call(
        self, method: str, path: str, body: object = None, *, lagging: Callable[[Refused], bool] | None = None
    ) -> Any:
        """`lagging` tells which refusals only mean that the forge has not caught up yet."""
        request = self._client.build_request(method, self._root + path, json=body)
        return self._data(self._answer(request, lagging))

    def pages(
        self,
        path: str,
        query: Mapping[str, str | int],
        *,
        lagging: Callable[[Refused], bool] | None = None,
        first_only: bool = False,
    ) -> list[Any]:
        # Pages are counted here because the `next` link could name another host.
        items: list[Any] = []
        page, more = 1, True
        while more:
            request = self._client.build_request("GET", self._root + path, params={**query, "page": page})
            response = self._answer(request, lagging)
            found = self._data(response)
            if not isinstance(found, list):
                raise not_an_api()
            items += found
            page, more = page + 1, bool(found) and "next" in response.links and not first_only
        return items

    def _answer(self, request: httpx.Request, lagging: Callable[[Refused], bool] | None) -> httpx.Response:
        attempt = 0
        while True:
            wait: float = 2**attempt
            try:
                response = self._send(request)
            except httpx.HTTPError as error:
                cause = f"{request.url.host} could not be reached ({type(error).__name__})"
                failure = ForgeError(cause, RUN_AGAIN)
            else:
                if response.is_success:
                    return response
                failure, wait = self._judge(response, attempt, lagging)
            attempt += 1
            if attempt == self._attempts or wait > LONGEST_WAIT:
                raise failure
            self._clock.sleep(wait)

    def _judge(
        self, response: httpx.Response, attempt: int, lagging: Callable[[Refused], bool] | None
    ) -> tuple[ForgeError, float]:
        """The failure and how long to wait before trying again. Raises if waiting will not help."""
        refusal = Refused(response.status_code, self._reason(response))
        if _is_rate_limit(response, refusal.reason):
            wait = self._rate_limit_wait(response.headers, attempt)
            cause = f"the forge's rate limit is used up for about {max(1, round(wait / 60))} min"
            return ForgeError(cause, RUN_AGAIN), wait
        if response.is_server_error:
            return ForgeError(refusal.problem, RUN_AGAIN), 2**attempt
        if lagging and lagging(refusal):
            return refusal, 2**attempt / 2
        raise refusal

    def _send(self, request: httpx.Request) -> httpx.Response:
        writes = request.method != "GET"
        if writes and (early := self._next_write - self._clock.now()) > 0:
            self._clock.sleep(early)
        try:
            response = self._client.send(request)
            # A renamed repository redirects, once.
            moved = response.next_request
            if moved and moved.method == request.method and _origin(moved.url) == _origin(request.url):
                response = self._client.send(moved)
        finally:
            if writes:
                self._next_write = self._clock.now() + self._write_gap
        if response.is_redirect:
            raise ForgeError("the forge redirects elsewhere", "correct GITHUB_API_URL or the remote's URL")
        return response

    def _rate_limit_wait(self, headers: httpx.Headers, attempt: int) -> float:
        after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
        if after.isdecimal():
            return float(after)
        if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
            return max(float(reset) - self._clock.now(), 0) + 1
        return float(60 * 2**attempt)

    def _reason(self, response: httpx.Response) -> str:
        try:
            data = response.json()
            details = [e.get("message", "") if isinstance(e, dict) else e for e in data.get("errors") or []]
            reason = ": ".join(filter(None, [data["message"], *details]))
        except (ValueError, LookupError, TypeError, AttributeError):
            reason = response.reason_phrase
        # Gitea repeats a bad token in its answer.
        return " ".join(reason.replace(self._token, "***").split())[:300]

    @staticmethod
    def _data(response: httpx.Response) -> Any:
        try:
            return response.json() if response.content else None
        except ValueError:
            raise not_an_api() from None


def _is_rate_limit(response: httpx.Response, reason: str) -> bool:
    signs = (
        "retry-after" in response.headers
        or response.headers.get("x-ratelimit-remaining") == "0"
        or "rate limit" in reason.lower()
    )
    too_quick = response.status_code == 422 and "submitted too quickly" in reason
    return response.status_code == 429 or (response.status_code == 403 and signs) or too_quick


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port
