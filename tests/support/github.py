"""A loopback endpoint that gives scripted GitHub answers, and GitHub's own description of its API."""

import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import pytest

from support.gitea import TOOLS

TOKEN = "scripted-token"
DESCRIPTIONS = ("api.github.com", "ghes-3.17")


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    body: Any
    headers: dict[str, str]


@dataclass
class Reply:
    status: int = 200
    """0 drops the connection."""
    body: Any = None
    headers: dict[str, str] = field(default_factory=dict)


def refusal(status: int, message: str, detail: str = "", **headers: str) -> Reply:
    errors = [{"resource": "PullRequest", "code": "custom", "message": detail}] if detail else []
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(status, {"message": message, "errors": errors}, named)


def pull(number: int = 1, branch: str = "fold/a", *, fork: bool = False, **fields: object) -> dict[str, Any]:
    return {
        "number": number,
        "html_url": f"https://github.example/team/wiki/pull/{number}",
        "state": "open",
        "title": "A title",
        "body": None,
        "merged_at": None,
        "head": {"ref": branch, "label": f"team:{branch}", "sha": "1" * 40, "repo": {"id": 8 if fork else 7}},
        "base": {"ref": "main", "repo": {"id": 7}},
    } | fields


class Scripted(HTTPServer):
    """Answers with `replies[method]` in turn, and then as a repository with no pull requests does."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []
        self.replies: dict[str, list[Reply]] = {"GET": [], "POST": [], "PATCH": []}
        self.environment = {
            "GITHUB_API_URL": f"{self.url}/api/v3",
            "GITHUB_REPOSITORY": "team/wiki",
            "GITHUB_TOKEN": TOKEN,
        }

    def answer(self, request: Request) -> Reply:
        self.requests.append(request)
        if script := self.replies[request.method]:
            return script.pop(0)
        if request.method == "GET":
            return Reply(200, [])
        return Reply(201, pull(len(self.requests), request.body.get("head", "")))


class _Handler(BaseHTTPRequestHandler):
    server: Scripted

    def respond(self) -> None:
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        path, query = url.path.removeprefix("/api/v3"), dict(parse_qsl(url.query))
        reply = self.server.answer(Request(self.command, path, query, json.loads(sent or "null"), headers))
        if not reply.status:
            return
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": str(len(data))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_: object) -> None:
        """Keeps the test output quiet."""


@contextmanager
def scripted_github() -> Iterator[Scripted]:
    """On the way out, checks each request it got against the description, if that is installed."""
    with Scripted() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
    if (TOOLS / "share" / f"{DESCRIPTIONS[0]}.json").exists():
        for request in server.requests:
            description(DESCRIPTIONS[0]).check(request)


class Description:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document

    def check(self, request: Request) -> None:
        """Stricter than the schema, which lets a misspelt field pass."""
        operation = self._operation(request.method, request.path)
        assert not operation.get("deprecated")
        parameters = map(self._resolve, operation.get("parameters", []))
        schemas = {entry["name"]: entry["schema"] for entry in parameters if entry["in"] == "query"}
        for name, value in request.query.items():
            jsonschema.validate(int(value) if value.isdecimal() else value, schemas[name])
        if request.body is None:
            assert not operation.get("requestBody", {}).get("required")
            return
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        jsonschema.validate(request.body, schema, jsonschema.Draft4Validator)
        known = {name for form in (schema, *schema.get("oneOf", ())) for name in form.get("properties", ())}
        assert set(request.body) <= known

    def example(self, method: str, path: str, status: int) -> Reply:
        content = self._operation(method, path)["responses"][str(status)]["content"]
        return Reply(status, self._resolve(content["application/json"]["examples"]["default"])["value"])

    def _operation(self, method: str, path: str) -> dict[str, Any]:
        for template, operations in self.document["paths"].items():
            if template.count("/") == path.count("/") and _matches(template, path):
                return operations[method.lower()]
        raise AssertionError(f"GitHub has no {path}")

    def _resolve(self, node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" not in node:
            return node
        _, _, group, name = node["$ref"].split("/")
        return self.document["components"][group][name]


def _matches(template: str, path: str) -> bool:
    pattern = re.sub(r"\{\w+_number\}", r"\\d+", template)
    return bool(re.fullmatch(re.sub(r"\{[\w-]+\}", "[^/]+", pattern), path))


@cache
def description(name: str) -> Description:
    path = TOOLS / "share" / f"{name}.json"
    if not path.exists():
        stop = pytest.fail if os.environ.get("WIKIFOLD_REQUIRE_GITEA") else pytest.skip
        stop("GitHub's OpenAPI description is not installed, so requests were not checked; run .ci/tools")
    return Description(json.loads(path.read_bytes()))
