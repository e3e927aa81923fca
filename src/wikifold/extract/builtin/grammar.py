"""Just enough grammar to tell a statement from a label, and who acts in it."""

from functools import lru_cache

from wikifold.language.vocabulary import pairs as word_pairs
from wikifold.language.words import COMMON_WORDS, STOP_WORDS, Wording, tokens
from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

AUXILIARIES = word_set("""
    am are aren't can can't cannot could couldn't did didn't do does doesn't don't had hadn't has hasn't have
    haven't he's i'd i'll i'm i've is isn't it's let's may might must shall she's should shouldn't that's
    there's they'll they're they've was wasn't we'd we'll we're we've were weren't will won't would wouldn't
""")
_IRREGULAR_PAST = word_set("""
    became began bought broke brought built came chose cut drew drove fell felt found gave got grew heard
    held hit kept knew led left lost made meant met paid put quit ran rose said sat saw sent set shut sold
    spent spoke stood taught thought told took understood went withdrew won wrote
""")
# Verbs whose -s form is seldom a plural noun.
_PLAIN_VERBS = word_set("""
    accept achieve acquire add adopt advise agree aim allow announce appear apply approve argue arrive ask
    attend become begin believe bring choose cite combine come comply confirm consider consist consume
    contain continue contribute convert create decide define depend describe determine develop disagree
    emphasize employ enable encourage ensure establish examine exceed exist expect explain fail feel find
    follow generate get give go grow handle happen help hope identify improve include integrate intend
    introduce investigate invite involve join keep know let like look lose maintain make manage mean meet
    mention occur operate oppose organise organize own perform prefer prepare present prevent produce propose
    protect provide publish put raise receive recommend recover reduce reject rely remain remove replace
    represent require retain say see seem sell send serve speak specify submit suggest take teach tell think
    try understand use want warn write prioritise prioritize
    stay depart expire shrink succeed
""")
_NOUN_VERBS = word_set("""
    address answer archive arrange assign audit block book build buy call cancel cause chair change check
    circulate clarify clean close collect comment compile complete contact coordinate cost cover cut deliver
    demo deploy design discuss do document draft drive drop email end estimate evaluate explore export extend
    file finalise finalize finish fix flag focus forward gather hire hold host implement increase launch lead
    leave list mail measure merge migrate move need note notify offer open order pay pick ping plan point
    post push reach read rebase release renew report request research resolve respond return review revise
    run schedule set share ship show sign start stop store summarise summarize support sync talk test track
    train update upgrade upload verify visit volunteer vote wait work
""")
VERBS = _PLAIN_VERBS | _NOUN_VERBS
PREPOSITIONS = word_set("""
    about across after against among as at before behind between by for from in including into like of on
    onto over per than through to toward towards under via vs with within without
""")
DETERMINERS = word_set("a an the its their our his her my all both each no some this that these those")
_ADVERBS = word_set("already also always first just later never not now still then today yesterday")
_NOT_PAST = word_set("bed embed exceed feed hundred indeed need proceed red seed speed succeed")
_PRONOUNS = word_set("i we they he she")
_ENGLISH = word_set("the and of to is are was for that with it we i on this be will at from by")
_FOREIGN = word_set("""
    che con dans das del den der des die du ein eine el es est et il ist la las le les los mit nicht para por
    pour que se sur una und une wird zu für não
""")
_JAPANESE_PREDICATE = lazy(
    r"(?:[うくぐすつぬぶむるたいだ]|です|ません|予定|決定|承認|完了|済み?|中|必要|開催|終了|見込み|とのこと)[。！!）)\s]*$"
)
_APPOSITION = lazy(r"\s*\([^()]{0,60}\)|,[^,.;]{2,70},|\s(?:from|of|at)(?:\s(?:the\s)?[A-Z][\w&.-]*){1,4}")
_CO_SUBJECT = lazy(r"(?:(?:,? and|,| ?[&/+]) ?(?:I\b|@?[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2})){1,5}")
_JAPANESE_SUBJECT = lazy(
    r"\s?(?:さん|氏|様|くん|社長|部長|課長|主任|先生|社)?(?:が|は|も|によると|(?:から|より)(?=.{0,60}(?:報告|提案|説明|共有|連絡|依頼|話|指摘|質問)))"
)
_EVERYDAY_ENDINGS = (
    "tion",
    "sion",
    "ment",
    "ness",
    "ity",
    "ics",
    "ance",
    "ence",
    "ical",
    "ware",
    "ies",
    "ive",
    "ally",
)
_CONTEXT_CHARS = 160


def is_past(word: str) -> bool:
    is_irregular = word in _IRREGULAR_PAST or word.removeprefix("re") in _IRREGULAR_PAST
    return is_irregular or (word.endswith("ed") and len(word) > 3 and word not in _NOT_PAST)


def _is_present(word: str, verbs: frozenset[str]) -> bool:
    return word.endswith("s") and bool({word[:-1], word[:-2], word[:-3] + "y"} & verbs)


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and bool({word[:-3], word[:-3] + "e", word[:-4]} & VERBS)


@lru_cache(maxsize=1 << 14)
def is_verb(word: str) -> bool:
    return word in VERBS or is_past(word) or is_gerund(word) or _is_present(word, VERBS)


def is_everyday(word: str) -> bool:
    """Whether a lower-case word is plain English, and so unlikely to be a name or a handle."""
    return (
        word in COMMON_WORDS or word[:-1] in COMMON_WORDS or word.endswith(_EVERYDAY_ENDINGS) or is_verb(word)
    )


def is_foreign(words: list[str]) -> bool:
    """Whether these are words of a spaced language other than English."""
    if words and not any(word.isascii() for word in words):
        return True
    return len(_FOREIGN.intersection(words)) > len(_ENGLISH.intersection(words))


def has_clause(wording: Wording) -> bool:
    """Whether the text has a finite verb, as a statement does and a heading does not."""
    words = wording.words
    if wording.unspaced:
        return bool(_JAPANESE_PREDICATE.search(wording.text[-40:]))
    if is_foreign(words):
        return len(words) >= 5
    if not AUXILIARIES.isdisjoint(words) or not _PRONOUNS.isdisjoint(words[:-1]):
        return True
    return any(map(_is_finite, ["", *words], words, [*words[1:], ""]))


def _is_finite(before: str, word: str, after: str) -> bool:
    if before in DETERMINERS or before in PREPOSITIONS:
        return False
    if not before and is_gerund(word):
        return after in ("on", "to", "with", "for")
    if is_past(word):
        return bool(before) or after in STOP_WORDS or after in word_pairs("words.numbers") or after.isdigit()
    if _is_present(word, _PLAIN_VERBS) or word == "needs":
        return True
    follows = after in DETERMINERS or after in ("to", "on", "in", "at", "out") or after[:1].isdigit()
    return bool(before) and follows and (_is_present(word, VERBS) or word in _PLAIN_VERBS)


def word_before(text: str, start: int) -> str:
    """The word that directly precedes a position; empty after punctuation."""
    before = text[max(0, start - 30) : start].rstrip(" @")
    return "".join(tokens(before)[-1:]) if before[-1:].isalnum() else ""


def predicate(text: str, start: int, end: int) -> str:
    """The verb whose subject is the name at this span: `to` for a task, empty when it is no subject."""
    rest = text[end : end + _CONTEXT_CHARS]
    if _JAPANESE_SUBJECT.match(rest):
        return "が"
    before = word_before(text, start)
    if before in PREPOSITIONS and before not in ("as", "after", "before"):
        return ""
    for aside in (_APPOSITION, _CO_SUBJECT):
        if found := aside.match(rest):
            rest = rest[found.end() :]
    if not rest.startswith(" ") or not rest.lstrip(" ✅")[:1].islower():
        return ""
    words = tokens(rest)
    if is_foreign(words):
        return "" if before or words[0] in _FOREIGN - {"ist", "wird", "es", "est", "se"} else words[0]
    verb, after, *_ = [word for word in words[:4] if word not in _ADVERBS and word[-2:] != "ly"] + ["", ""]
    if verb == "to":
        return "to" if not before and (after in VERBS or after not in STOP_WORDS) else ""
    looks_finite = verb in VERBS or (verb.endswith("s") and verb not in STOP_WORDS)
    opens = not before and (is_gerund(verb) or (looks_finite and after in DETERMINERS | PREPOSITIONS))
    return verb if opens or verb in AUXILIARIES or is_past(verb) or _is_present(verb, VERBS) else ""
