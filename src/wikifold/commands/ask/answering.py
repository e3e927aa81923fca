"""`ask`: finds the passages, and where a model is set up, has it answer from them."""

from collections.abc import Callable, Sequence

from wikifold.commands.ask.index import Indexed
from wikifold.config import Config
from wikifold.errors import SetupError
from wikifold.guard import Guard, judgement_call
from wikifold.search.answers import Answer, answering, reading
from wikifold.search.current import Citation

_REFUSED = "The model's answer failed its check. These are the passages that it cited."


def answer_question(
    question: str, indexed: Indexed, config: Config, progress: Callable[[str], None]
) -> Answer:
    if not question.strip():
        raise SetupError("there is no question", 'ask one, as in `wikifold ask "When is the launch?"`')
    if config.model == "builtin":
        return indexed.ask(lambda index: answering(index, question))
    from wikifold.extract.answer import answer

    guard, found = Guard(config.confidential_terms), list[Citation]()

    def look_up(searches: Sequence[str], most_chars: int) -> list[str]:
        read = indexed.ask(lambda index: reading(index, [question, *searches], most_chars))
        # People may have typed anything on a page.
        found[:] = (each for each in read if not judgement_call(each.entry.text))
        return [guard.mask(_for_a_model(each)) for each in found]

    progress(f"Asking {config.model}")
    reply = answer(guard.mask(question), look_up, config)
    sentences = [claim for claim in reply.claims if claim.text]
    sensitive = {at for claim in reply.claims if not claim.text for at in claim.passages}
    backing = (*(at for claim in sentences for at in claim.passages), *reply.refused)
    cited = [found[at] for at in dict.fromkeys(backing) if at not in sensitive]
    if sensitive:  # Another sentence may rest on the same passage.
        sentences = [claim for claim in sentences if sensitive.isdisjoint(claim.passages)]
    cited.sort(key=lambda citation: citation.is_old)
    warning = _REFUSED if cited and not sentences else reply.warning
    return Answer(cited, " ".join(claim.text for claim in sentences), reply.usage, warning)


def _for_a_model(citation: Citation) -> str:
    entry, old = citation
    about = ", ".join(filter(None, (entry.date, entry.title, entry.names)))
    later = "".join(f" Superseded on {c.by.date} by: {c.new}" for c in (old.changes if old else ()))
    return f"({about}) {entry.text}{later}"
