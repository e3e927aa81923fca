"""Statements that no rule can clear: a person decides whether they belong in the wiki."""

from wikifold.guard.rules import Words
from wikifold.guard.view import View

# `¶` stands before each capitalised word, which is how a name is told from a thing.
_NAME = r"¶\w+(?: ¶\w+)?"
_PERSON = rf"(?:him|her|them|{_NAME})"
_ROLE = (
    r"¶?(?:role|position|job|opening|vacancy|engineer|developer|designer|manager|director|vp|c[eftom]o"
    r"|head of|hire|analyst)\b"
)
_FOR_A_ROLE = rf"for (?:the |our |an? )?(?:\S+ ){{0,3}}{_ROLE}"
_ENDS_CLAUSE = r"(?:[.,;]|$| (?:for|next|on|at|last|after|in|and|from|this|by|effective)\b)"
_NOT_YET = r"(?:yet |been |be |being |publicly )*"

_JOB_CANDIDATE = Words(
    r"job (?:candidate|applicant|interview|offer)", "offer letter", "phone screen", "reference check",
    *(
        rf"{noun}s? {_FOR_A_ROLE}"
        for noun in ("candidate", "finalist", "applicant", "applied", "shortlisted")
    ),
    rf"interview(?:ed|ing|s)?\b.{{0,50}}\b{_FOR_A_ROLE}", r"interview\w*\b.{0,30}\b(?:candidate|applicant)",
    r"interview (?:debrief|loop|scorecard|feedback)", r"final[ -](?:round )?interview",
    r"candidate(?<!release candidate)\b.{0,40}\b(?:interview|resume|cv\b|onsite|take-home|offer\b|hire"
    r"|salary)",
    r"candidate(?<=^¶candidate): ¶\w+ ¶", r"hiring (?:decision|debrief|committee|interview)", "strong hire",
    r"offer to (?:the|a|our|this|that) (?:\S+ )?(?:candidate|applicant|finalist)",
    r"candidate(?<=\bthe candidate),? ¶\w+ ¶", r"interviewed (?:the |a |our )(?:\S+ )?finalist",
    r"no[ -]hire", rf"hire {_PERSON}", r"extend(?:ed|ing)? an offer", r"accepted (?:our|the job) offer",
    *(rf"{make} (?:{_PERSON} an offer|an offer to {_PERSON})" for make in ("make", "made", "making")),
    rf"offer(?:ed)? {_PERSON} the (?:\S+ )?(?:job|role|position)", "bewerber", "vorstellungsgesprach",
    "entrevista de trabajo", "entretien d'embauche",
    "採用候補", "採用面[接談]", "面接", "内定", "不採用", "さんを採用", "氏を採用",
)  # fmt: skip
_PERSONNEL = (
    *(
        rf"{verb} (?:him|her|{_NAME}){_ENDS_CLAUSE}"
        for verb in ("fire[d]?", "firing", "terminate[d]?", "dismiss(?:ed)?", "demote[d]?")
    ),
    *(
        rf"{who} (?:was|got|will be|is being|has been) (?:fired|dismissed|demoted|promoted){_ENDS_CLAUSE}"
        for who in ("he", "she", r"¶(?!it\b|this\b|that\b)\w+")
    ),
    rf"let(?:ting)? (?:him|her|{_NAME}) go{_ENDS_CLAUSE}", r"let go(?<=(?: be|was|ere|ing|een) let go)",
    "laid off", r"lay(?:ing)?[ -]?offs?\b", "redundancies", "made redundant", "severance", "disciplinary",
    "performance improvement plan", r"on a ¶pip\b", r"terminat\w+ (?:\S+ ){1,2}employment", "hiring freeze",
    r"resign(?:s|ed|ing|ation)?\b", "handed in (?:his|her|their) notice", r"headcount (?:cut|reduction)",
    r"leav(?:e|es|ing) the (?:company|firm)", r"step(?:s|ping)? down as ¶?(?:c[eftom]o|vp|head of)\b",
    rf"promot(?:e|ed|ing|ion)\b.{{0,30}}\bto (?:an? )?¶?(?:senior|staff|principal|lead\b|(?:\w+ )?{_ROLE})",
    "up for promotion", "getting a (?:promotion|raise)", "kundigung", "entlass", "despid", "despedir",
    "licenciement", "demission",
    "解雇", "退職", "辞任", "辞職", "昇進", "降格", "懲戒", "リストラ", "人員削減",
)  # fmt: skip
_DEALS = (
    r"acquir(?:e|es|ing) ¶", r"acquired(?<=(?: be|ing) acquired) by ¶", "acqui-?hire", r"merger\b",
    "term[ -]sheet", r"acquisition (?:of ¶|by ¶|offer|talks|target|deal|price|closes?)", "letter of intent",
    r"buy-?out\b",
    r"acquisition(?<=(?:the|ial|sed|ble|ned) acquisition)(?! (?:cost|channel|funnel|of [a-z]))",
    "due diligence (?:on ¶|for the (?:deal|round|acq))", "takeover (?:bid|offer)",
    "talks to (?:buy|sell|merge)", "sell(?:ing)? the (?:company|business)",
    r"lead(?:ing)? (?:the|our|their) ¶?(?:round|seed|series)",
    r"rais(?:e|ing) (?:an? |our |its |their )?(?:\S+ )?¶?(?:series ¶?[a-f]|seed|bridge|round"
    r"|funding round)\b",
    r"pass(?:ed|ing)? on the (?:deal|round|investment)", r"to invest(?:\W*$| in ¶)",
    r"to (?:shut down|close) (?:the|our) (?:\S+ )?(?:office\b(?! hours)|factory|division)", "ubernahme von",
    "買収", "合併", "タームシート", "事業譲渡", "資本提携", "資金調達.{0,12}(?:決|予定|進め|交渉|検討)",
    "出資.{0,8}(?:決|見送)",
)  # fmt: skip
_UNDISCLOSED = Words(
    "unannounced", "undisclosed", "embargoed (?:until|till)", "under embargo", "embargo lifts", "under wraps",
    *(
        rf"{no} {_NOT_YET}(?:announced|disclosed|made public)"
        for no in ("not", "hasn't", "haven't", "isn't", "won't")
    ),
    *(rf"{no} (?:yet public|public (?:yet|knowledge|until))" for no in ("not", "isn't", "aren't")),
    *(
        rf"{no} (?:yet )?(?:been told|told (?:the |our )?(?:customers|staff|team|anyone))"
        for no in ("not", "hasn't", "haven't")
    ),
    "before (?:the (?:public|official) announcement|we announce|it is announced|it's announced)",
    "stealth (?:mode|launch|project|startup)", "secret(?:ly)? (?:plan|project|launch|work)",
    "quietly (?:plan|launch|prepar|shut)", "keep (?:it|this|that) (?:quiet|(?:a )?secret)",
    "surprise (?:party|birthday|farewell)", "don't tell ¶", "do not tell ¶",
    r"ipo\b.{0,30}\b(?:plan|next|in q\d|in 20)", r"plan\w* (?:an |to |for )+(?:ipo|go public)",
    "unangekundigt", "noch nicht offentlich", "no anunciad", "pas encore annonce",
    "未発表", "未公表", "未公開の", "公表前", "水面下", "情報解禁",
    "まだ(?:公表|発表)(?:して|されて)い?(?:ない|ません)",
)  # fmt: skip

_CATEGORIES = {
    "job candidate": _JOB_CANDIDATE,
    "personnel or deal decision": Words(*_PERSONNEL, *_DEALS),
    "undisclosed plan or date": _UNDISCLOSED,
}


def judgement_call(text: str) -> str:
    """Why a reviewer must decide on this line or title, in words that repeat nothing of it; or ""."""
    words = View(text).cased.split()
    marked = " ".join("¶" + word if word[0].isupper() else word for word in words).lower()
    # In a title every word is capitalised, so phrases are also looked for without the marks.
    readings = (marked, marked.replace("¶", ""))
    return next((category for category, cues in _CATEGORIES.items() if any(map(cues.are_in, readings))), "")
