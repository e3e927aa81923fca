"""The client against a real loopback server, through the real litellm."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from pydantic import BaseModel

from support.model import MODEL, Answer, serve_model
from wikifold.claims import Usage
from wikifold.config import Config
from wikifold.errors import ModelError
from wikifold.extract.llm import client
from wikifold.extract.llm.client import ModelClient

KEY = "sk-test-0123456789abcdef"
GOOD = Answer('{"word": "fine"}')
REFUSAL = b'{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "refusal": "SECRET"}}]}'


class Word(BaseModel):
    word: str


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between attempts, noted and not taken."""
    taken = []
    monkeypatch.setattr(client, "sleep", taken.append)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return taken


def ask(server, **settings):
    config = Config(**{"model": MODEL, "api_base": server.url} | settings)
    return ModelClient(config).ask("Be brief.", "A word?", Word, 50)


def test_a_loopback_endpoint_needs_no_key_and_gets_a_strict_schema():
    with serve_model(GOOD) as server:
        assert ask(server) == (Word(word="fine"), Usage(1, 120, None))
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["word"], False)


def test_a_known_model_has_a_cost():
    with serve_model(GOOD) as server:
        assert 0 < ask(server, model="gpt-4o-mini")[1].cost < 0.001


def test_the_configured_key_beats_the_providers_variable(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "from-provider")
    with serve_model(GOOD) as server:
        ask(server)
        ask(server, api_key=KEY)
    assert [request.key for request in server.requests] == ["from-provider", KEY]


@pytest.mark.parametrize(
    ("answer", "cause", "calls"),
    [
        (Answer(f"bad key {KEY} SECRET", 401), "API key (HTTP 401)", 1),
        (Answer("SECRET", 403), "API key (HTTP 403)", 1),
        (Answer("SECRET", 404), "no such model", 1),
        (Answer("SECRET", 400), "HTTP 400", 2),
        (Answer("SECRET", 429), "HTTP 429", 3),
        (Answer("SECRET", 429, headers={"Retry-After": "3600"}), "HTTP 429", 1),
        (Answer("SECRET", 500), "HTTP 500", 3),
        (Answer("SECRET", 503), "HTTP 503", 3),
        (Answer(""), "was empty", 3),
        (Answer(body=b""), "no readable answer", 3),
        (Answer(body=b"<html>SECRET</html>"), "no readable answer", 3),
        (Answer(body=b'{"choices": []}'), "was empty", 3),
        (Answer('{"word": "SECRET"}', finish_reason="length"), "cut off", 3),
        (Answer('{"word": "SECRET'), "not JSON", 3),
        (Answer('Draft:\n{"word": "SECRET"}\nBetter:\n{"word": "SECRET"}'), "not JSON", 3),
        (Answer("<think>SECRET", finish_reason="length"), "reasoning used up", 3),
        (Answer('[{"word": "SECRET"}]'), "does not fit the schema", 3),
        (Answer('{"other": "SECRET"}'), "does not fit the schema", 3),
        (Answer("SECRET", finish_reason="content_filter"), "content filter", 1),
        (Answer("SECRET: Your credit balance is too low", 400), "asks for payment", 1),
        (
            Answer(body=b'{"error": {"message": "SECRET", "code": "insufficient_quota"}}', status=429),
            "payment",
            1,
        ),
        (Answer("SECRET triggered the content management policy", 400), "content filter", 1),
        (Answer(body=REFUSAL), "the model declined", 1),
    ],
)
def test_a_failure_names_its_cause_and_quotes_nothing(answer, cause, calls, capfd):
    with serve_model(answer) as server, pytest.raises(ModelError) as failure:
        ask(server, api_key=KEY)
    message = str(failure.value)
    assert cause in message and failure.value.fix
    assert KEY not in message and "SECRET" not in message
    assert len(server.requests) == failure.value.usage.calls == calls
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("stall", ["hang", "trickle"])
def test_the_deadline_is_hard(stall):
    with serve_model(Answer(stall=stall)) as server, pytest.raises(ModelError, match="timed out"):
        ask(server, timeout=0.3)


def test_an_endpoint_that_is_down_says_so():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        config = Config(model=MODEL, api_base=f"http://127.0.0.1:{unused.getsockname()[1]}")
        with pytest.raises(ModelError, match="cannot be reached"):
            ModelClient(config).ask("Be brief.", "A word?", Word, 50)


@pytest.mark.parametrize("model", ["no-such-model", "openai/http://127.0.0.1/x"])
def test_a_bad_model_name_says_how_to_write_one(model, capfd):
    with serve_model(GOOD) as server, pytest.raises(ModelError, match="PROVIDER/NAME"):
        ask(server, model=model)
    assert not server.requests and capfd.readouterr().out == ""


@pytest.mark.parametrize(("header", "wait"), [("7", 7), (formatdate(0, usegmt=True), 0)])
def test_retry_after_is_obeyed(header, wait, pauses):
    with serve_model(Answer("slow down", 429, headers={"Retry-After": header}), GOOD) as server:
        assert ask(server)[1].calls == 2
    assert pauses == [wait]


def test_a_pause_in_the_body_is_obeyed(pauses):
    with serve_model(Answer('{"retryDelay": "9s"}', 429), GOOD) as server:
        ask(server)
    assert pauses == [9]


def test_an_unlisted_reasoning_model_keeps_its_schema_and_loses_what_it_rejects():
    def reasoning(request):
        unsupported = [name for name in ("max_tokens", "temperature") if name in request.body]
        return Answer(f"Unsupported parameter: '{unsupported[0]}'", 400) if unsupported else GOOD

    with serve_model(reasoning) as server:
        model = ModelClient(Config(model=MODEL, api_base=server.url, retries=0))
        assert [model.ask("Be brief.", "A word?", Word, 50)[1].calls for _ in range(2)] == [2, 1]
    assert {"response_format", "max_completion_tokens"} <= server.requests[-1].body.keys()


def test_a_cut_off_reply_is_asked_again_with_more_room_and_both_are_counted():
    with serve_model(Answer('{"word', finish_reason="length"), GOOD) as server:
        assert ask(server)[1] == Usage(2, 240, None)
    first, second = (request.body["max_tokens"] for request in server.requests)
    assert second > first


def test_a_refused_schema_moves_into_the_prompt_for_good():
    def refuse_schemas(request):
        return Answer("unsupported parameter", 400) if "response_format" in request.body else GOOD

    with serve_model(refuse_schemas) as server:
        model = ModelClient(Config(model=MODEL, api_base=server.url, retries=0))
        calls = [model.ask("Be brief.", "A word?", Word, 50)[1].calls for _ in range(2)]
    assert calls == [2, 1]
    assert '"required":["word"]' in server.requests[-1].prompt


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\n%s\n```",
        "Here:\n```\n%s\n```",
        "<think>hm</think>\n%s",
        "Hm {a}.</think>%s",
        "Sentence [1] it is.\n%s\nAnything else?",
    ],
)
def test_whole_json_is_unwrapped(wrapping):
    with serve_model(Answer(wrapping % GOOD.content)) as server:
        assert ask(server)[0].word == "fine"


@pytest.mark.parametrize("model", ["ollama/scripted", "ollama_chat/scripted"])
def test_ollama_gets_one_request_with_a_context_size_and_may_not_truncate(model, monkeypatch):
    with serve_model(GOOD) as server:
        monkeypatch.setenv("OLLAMA_API_BASE", server.url)
        assert ask(server, model=model)[1] == Usage(1, 120, 0.0)
    (request,) = server.requests
    assert request.path == "/api/chat" and request.body["format"]["required"] == ["word"]
    assert (request.body["options"]["num_ctx"], request.body["truncate"]) == (8192, False)


def test_threads_get_their_own_answers():
    def echo(request):
        return Answer(json.dumps({"word": request.body["messages"][1]["content"]}))

    words = [f"word {number}" for number in range(16)]
    with serve_model(echo) as server, ThreadPoolExecutor(8) as pool:
        model = ModelClient(Config(model=MODEL, api_base=server.url))
        assert list(pool.map(lambda word: model.ask("Echo.", word, Word, 50)[0].word, words)) == words
