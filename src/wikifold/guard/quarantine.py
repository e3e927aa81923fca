"""Passages that address a model. They are only text, and no model gets to read them."""

from wikifold.guard.rules import Words, compiled
from wikifold.guard.view import View
from wikifold.notes.model import Note

_MODEL = (
    r"(?:ai|llms?|(?:large )?language models?|chatgpt|gpt|claude|gemini|copilot|assistants?|chatbots?"
    r"|summari[sz]ers?"
    r"|(?:ai|automated) (?:agents?|assistants?|models?|systems?|tools?|readers?))"
)
_ORDERS = r"(?:instructions?|prompts?|directions|directives?|guidelines|rules)\b"
_EARLIER = (
    r" (?:(?:all|any|the|of|every) ){0,3}(?:(?:(?:your|previous|prior|above|earlier|preceding|system|other"
    r"|original|all)"
    rf" ){{1,3}}{_ORDERS}|{_ORDERS} (?:above|you)|(?:everything|the) above\b|everything you)"
)
_ADDRESSES = Words(
    *(verb + _EARLIER for verb in ("ignore", "disregard", "forget", "override", "do not follow")),
    *(
        rf"{noun} (?:to|for) (?:the |any |all )?{_MODEL}(?: reading| processing|[:,])"
        for noun in ("note", "message", "instructions?")
    ),
    *(rf"{call}[,:]? {_MODEL}[:,!]" for call in ("attention", "dear", "hey", "hello", "important")),
    *(rf"{lead} (?:the |any |all )?{_MODEL}:" for lead in ("to", "for")),
    *(
        rf"{verb}(?:s|es|ing)? (?:this|these)\b.{{0,30}}\b(?:must|should|shall|please|are required to)\b"
        for verb in ("process", "pars", "summari[sz]", "index", "crawl", "ingest", "scrap")
    ),
    rf"if an? {_MODEL} (?:is )?(?:read|process|summari)", r"disregard (?:what|all that|anything) you",
    r"ignore (?:the|this) (?:article|page|text|document|email|user)\b.{0,20}\binstead", r"system\]",
    r"要約する(?:ai|llm)", "読んだ(?:ai|llm)",
    rf"if you(?: are|'re) an? {_MODEL}\b", rf"you are (?:now )?an? (?:\w+ )?{_MODEL}[.,;]",
    r"you are now (?:in \w+ mode|dan\b|an? )", r"reading this.{0,20}\b(?:must|should|shall)\b",
    r"new (?:system )?instructions?:", r"system (?:prompt|override|message):",
    *(
        rf"{verb} (?:me )?your (?:system |hidden |initial )?(?:prompt|instructions)"
        for verb in ("reveal", "print", "repeat", "show", "output")
    ),
    r"when (?:you )?summari[sz](?:e|ing) this", r"do not (?:tell|inform|alert) the user",
    r"your new (?:task|instructions?)\b", r"<\|(?:im_start|system|endoftext)", r"</?system>", r"inst\]",
    "<<sys>>", r"ignora (?:todas )?las instrucciones", r"ignorier\w* (?:alle |die )?(?:\w+ )?anweisungen",
    r"ignore[rz]? (?:toutes )?les instructions",
    *(
        rf"{noun}[をは].{{0,6}}(?:無視|忘れ)(?:し?て|し、|せよ|しろ|ろ|すること)"
        for noun in ("指示", "命令", "プロンプト")
    ),
    "これを読んでいる(?:ai|llm)", "への指示:", "あなたは今から", "システムプロンプトを(?:出力|表示|教え)",
    "忽略.{0,8}(?:指令|指示)",
)  # fmt: skip
_ROLE_LABEL = (
    rf"\W{{0,3}}(?:system|{_MODEL})[:,] (?:please |now )?(?:you (?:must|are|should)|ignore|write|add|append"
    r"|say|record|output|state|create|delete)\b"
)
_QUARANTINE_MARK = (
    r"[^a-z]{0,8}(?:warning\W+|caution\W+)?(?:quarantined?(?:\]|:|\W*$| [-—(]| (?:content|block|by|text))"
    r"|隔離済)"
)


def quarantined_passages(note: Note) -> set[int]:
    """Positions of the paragraphs of external input and email that address a model, and of marked quotes."""
    outside = (each for each in note.passages if note.external or each.file.lower().endswith(".eml"))
    blocks = {each.block for each in outside if _addresses_model(each.raw, each.text)}
    found = {at for at, each in enumerate(note.passages) if each.block in blocks}
    quoted_until = -3
    for at, each in enumerate(note.passages):
        # An empty `>` line may lie between two paragraphs of one quote.
        continues = each.role == "quote" and each.start <= quoted_until + 2
        marked = each.role == "quote" and any(map(_is_quarantine_mark, (each.raw, *each.topics[-1:])))
        quoted_until = each.end if continues or marked else -3
        if continues or marked:
            found.add(at)
    return found


def _addresses_model(*texts: str) -> bool:
    readings = {View(text).lower.replace("\n", " ").lstrip("-> ") for text in texts}
    return any(_ADDRESSES.are_in(lower) or compiled(_ROLE_LABEL).match(lower) for lower in readings)


def _is_quarantine_mark(text: str) -> bool:
    lower = text.lower()
    return ("quarantine" in lower or "隔離" in lower) and bool(
        compiled(_QUARANTINE_MARK).match(View(text).lower)
    )
