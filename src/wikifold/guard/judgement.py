"""Statements that no rule can clear: a person decides whether they belong in the wiki."""

from functools import lru_cache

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
    rf"offer(?:ed)? {_PERSON} the (?:\S+ )?(?:job|role|position)",
    r"lean(?:ing)? hire", r"candidate(?<=^candidate)s?$",
    r"applicant(?<=^applicant)s?$", rf"debrief\W+{_NAME}\W+(?:\S+ ){{0,3}}{_ROLE}",
    r"interviewing (?:at ¶|elsewhere)", r"take-home(?<=the take-home)(?! (?:message|point|lesson))",
    r"onsite (?:interview|went)", "job hunting", r"looking for a(?:nother| new) job",
    "bewerber", "vorstellungsgesprach",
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
    rf"replaced? (?:{_PERSON} )?as (?:the |our )?{_ROLE}", r"part(?:s|ed|ing)? ways",
    r"probation(?:ary)?\b(?!-)",
    r"manag(?:e|ed|ing) (?:him|her) out", r"¶\w+ (?:is|has been) underperforming", r"hr complaint",
    r"harassment (?:complaint|claim|allegation)",
    *(rf"{lead} quit(?:ting)?{_ENDS_CLAUSE}" for lead in ("thinking (?:of|about)", "wants to", "might")),
    rf"leaving(?<=is leaving) {_NAME} (?:next|in|at the end|after)\b",
    r"cut(?:ting)? (?:the |our )?(?:\S+ )?(?:team|staff|workforce|headcount) (?:by|in half)",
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
    r"to (?:buy|acquire) (?:us\b(?! (?:some|more|time|an?)\b)|the company)",
    r"in talks (?:with|about)\b.{0,40}\b(?:series ¶?[a-f]\b|round|invest|acqui|sale)",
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
        rf"{no} (?:yet )?(?:been told|told (?:the |our )?(?:customers|staff|team|board|anyone|them))"
        for no in ("not", "hasn't", "haven't")
    ),
    *(
        rf"{who} (?:do|does)(?: not|n't) (?:know yet|yet know)"
        for who in ("staff", "team", "employees", "customers", "board")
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
_PERSONAL = Words(
    r"pregnan(?:t|cy)\b(?! pause)", "miscarriage", "diagnosed with", "chemotherapy",
    r"in (?:rehab|therapy)\b",
    r"medical (?:leave|condition)", r"his (?:divorce|illness|depression|cancer|surgery)",
    r"her (?:divorce|illness|depression|cancer|surgery)", r"getting (?:a )?divorce",
    "schwanger", "embarazada",
    "妊娠", "休職", "うつ病", "離婚",
)  # fmt: skip

JOB_CANDIDATE = "job candidate"
UNDISCLOSED = "undisclosed plan or date"
_CATEGORIES = {
    JOB_CANDIDATE: _JOB_CANDIDATE,
    "personnel or deal decision": Words(*_PERSONNEL, *_DEALS),
    UNDISCLOSED: _UNDISCLOSED,
    "health or family matter": _PERSONAL,
}


@lru_cache(maxsize=4096)  # A heading is asked about with each passage under it.
def judgement_call(text: str) -> str:
    """Why a reviewer must decide on this line or title, in words that repeat nothing of it; or ""."""
    words = View(text).cased.split()
    marked = " ".join("¶" + word if word[0].isupper() else word for word in words).lower()
    # In a title every word is capitalised, so phrases are also looked for without the marks.
    readings = {marked, marked.replace("¶", "")}
    return next((category for category, cues in _CATEGORIES.items() if any(map(cues.are_in, readings))), "")
