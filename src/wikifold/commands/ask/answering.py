"""`ask`: finds the passages, and where a model is set up, has it answer from them."""

from collections.abc import Callable

from wikifold.commands.ask.index import Indexed
from wikifold.config import Config
from wikifold.errors import SetupError
from wikifold.guard import Guard
from wikifold.search.answers import Answer, Citation, answering

_CHARS_FOR_A_PERSON = 1400
_CHARS_FOR_A_MODEL = 12_000
_REFUSED = "The model's answer failed its check. `--model builtin` shows the passages that were found."


def answer_question(
    question: str, indexed: Indexed, config: Config, progress: Callable[[str], None]
) -> Answer:
    if not question.strip():
        raise SetupError("there is no question", 'ask one, as in `wikifold ask "When is the launch?"`')
    if config.model == "builtin":
        return Answer(indexed.ask(lambda index: answering(index, question, _CHARS_FOR_A_PERSON)))
    found = indexed.ask(lambda index: answering(index, question, _CHARS_FOR_A_MODEL, sure=False))
    if not found:
        return Answer([])
    from wikifold.extract.answer import answer

    progress(f"Asking {config.model}")
    guard = Guard(config.confidential_terms)  # People may have typed anything on a page.
    reply = answer(guard.mask(question), [guard.mask(_for_a_model(each)) for each in found], config)
    sentences = [claim for claim in reply.claims if claim.text]
    cited = [found[at] for at in dict.fromkeys(at for claim in sentences for at in claim.passages)]
    cited.sort(key=lambda citation: bool(citation.superseded))
    warning = _REFUSED if (reply.dropped or reply.claims) and not sentences else reply.warning
    return Answer(cited, " ".join(claim.text for claim in sentences), reply.usage, warning)


def _for_a_model(citation: Citation) -> str:
    entry, old = citation
    about = ", ".join(filter(None, (entry.date, entry.title, entry.names)))
    later = "".join(f" Superseded on {c.by.date} by: {c.new}" for c in (old.changes if old else ()))
    return f"({about}) {entry.text}{later}"
