"""A scripted model endpoint on loopback. It speaks OpenAI's chat API and Ollama's."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "openai/scripted"


@dataclass(frozen=True)
class Answer:
    content: str = '{"lines": []}'
    status: int = 200
    finish_reason: str = "stop"
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes | None = None
    """Sent in place of a well-formed response."""
    stall: str = ""
    """`hang` never answers; `trickle` sends a space now and then, for ever."""


@dataclass(frozen=True)
class Request:
    path: str
    body: dict
    key: str

    @property
    def prompt(self) -> str:
        return "\n".join(message["content"] for message in self.body["messages"])

    def number_of(self, words: str) -> int:
        """The number that the prompt gives to the passage holding `words`."""
        return int(re.search(rf"^\[(\d+)\] .*{re.escape(words)}", self.prompt, re.MULTILINE)[1])


Script = Answer | Callable[[Request], Answer]


def lines(*rows: tuple[int, str, str, str]) -> Answer:
    """A reply to the extractor, from (number, `person` or `organisation` or `topic`, name, text) rows."""
    return Answer(json.dumps({"lines": [{"n": n, "text": text, key: name} for n, key, name, text in rows]}))


class ModelServer(ThreadingHTTPServer):
    """Gives the answers of `script` in turn, and the last one from then on."""

    request_queue_size = 64

    def __init__(self, *script: Script) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = list(script) or [Answer()]
        self.requests: list[Request] = []
        self.closing = threading.Event()
        self._lock = threading.Lock()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def env(self) -> dict[str, str]:
        """For a small model, whose one call `lines` answers."""
        return {"WIKIFOLD_MODEL": MODEL, "WIKIFOLD_API_BASE": self.url, "WIKIFOLD_MODEL_SIZE": "small"}

    def answer(self, request: Request) -> Answer:
        with self._lock:
            self.requests.append(request)
            step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return step(request) if callable(step) else step


@contextmanager
def serve_model(*script: Script) -> Iterator[ModelServer]:
    with ModelServer(*script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: ModelServer

    def do_GET(self) -> None:
        """A client's health check: any answer below 500 shows that the server is up."""
        self.send_error(404)

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        answer = self.server.answer(Request(self.path, body, key))
        if answer.stall == "hang":
            self.server.closing.wait()
            return
        with suppress(ConnectionError):
            self.send_response(answer.status)
            for name, value in {"Content-Type": "application/json", **answer.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            while answer.stall and not self.server.closing.wait(0.05):
                self.wfile.write(b" ")
            self.wfile.write(
                json.dumps(self._payload(answer)).encode() if answer.body is None else answer.body
            )

    def _payload(self, answer: Answer) -> dict:
        if answer.status != 200:
            return {"error": {"message": answer.content}}
        message = {"role": "assistant", "content": answer.content}
        if self.path.endswith("/api/chat"):
            counts = {"prompt_eval_count": 100, "eval_count": 20}
            return {"message": message, "done": True, "done_reason": answer.finish_reason, **counts}
        return {
            "id": "scripted",
            "object": "chat.completion",
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": answer.finish_reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        }

    def log_message(self, *_: object) -> None:
        """Keep the tests' output clean."""
