"""Statements that no rule can clear: a person decides whether they belong in the wiki."""

from wikifold.guard.rules import Words
from wikifold.guard.view import View

_PERSON = r"(?:him|her|them|¶)"
_ROLE = r"(?:role|position|job|opening|vacancy|engineer|developer|designer|manager|director|vp|c[eftom]o|head of|hire|analyst)\b"
_NOT_YET = r"(?:yet |been |be |being |publicly )*"

# In these patterns `¶` stands before each capitalised word, which is how a name is told from a thing.
_CATEGORIES = {
    "job candidate": Words(
        r"job (?:candidate|applicant|interview|offer)", rf"candidates? for (?:the |our |an? )?(?:\S+ ){{0,3}}¶?{_ROLE}",
        rf"interview(?:ed|ing|s)?\b.{{0,50}}\bfor (?:the |our |an? )?(?:\S+ ){{0,3}}¶?{_ROLE}",
        r"candidate\b.{0,40}\b(?:interview|resume|cv\b|onsite|take-home|offer\b|hire|salary|reference check)",
        r"interview\w*\b.{0,30}\b(?:candidate|applicant)", r"interview (?:debrief|loop|scorecard|feedback)",
        rf"appli(?:ed|cant|es) for (?:the |our |an? )?(?:\S+ ){{0,3}}¶?{_ROLE}", "offer letter", "phone screen", "reference check",
        r"hiring (?:decision|debrief|committee|interview)", r"strong hire", r"no[ -]hire", rf"hire {_PERSON}",
        r"extend(?:ed|ing)? an offer", rf"ma[dk](?:e|ing) (?:{_PERSON}\S* (?:¶\S+ )?an offer|an offer to {_PERSON})",
        rf"offer(?:ed)? {_PERSON}\S* (?:¶\S+ )?the (?:\w+ )?(?:job|role|position)", r"final[ -](?:round )?interview",
        "bewerber", "vorstellungsgesprach", "entrevista de trabajo", "entretien d'embauche",
        "採用候補", "採用面[接談]", "面接", "内定", "不採用", "中途採用.{0,10}(?:さん|氏)", "さんを採用", "氏を採用",
    ),
    "personnel or deal decision": Words(
        rf"fir(?:e|ed|ing) (?:him|her|¶\w+(?: ¶\w+)?(?:[.,;]|$| (?:for|next|on|at|last|after|in|and|from)\b))",
        r"fired(?<=(?:was|get|got| be|een|ing) fired)(?! (?:when|on|by the|twice|once|off|up|before|after each))(?<!event was fired)(?<!event is fired)",
        r"let (?:him|her|¶\w+(?: ¶\w+)?) go(?! (?:first|next|ahead|on|through|over|to|back)\b)", r"let go(?<=(?: be|was|ere|ing|een) let go)",
        r"laid off", r"lay(?:ing)?[ -]?offs?\b", "redundancies", "made redundant", "severance", "performance improvement plan",
        r"on a ¶pip\b", r"disciplinary", r"terminat\w+ (?:\S+ ){1,2}(?:employment|contract)", r"dismiss(?:ed|al of|ing)? ¶", r"demot(?:ed|ing|e) ¶",
        r"resign(?:s|ed|ing|ation)?\b", r"handed in (?:his|her|their) notice", r"leav(?:e|es|ing) the (?:company|firm)",
        rf"promot(?:e|ed|ing|ion)\b.{{0,30}}\bto (?:an? )?¶?(?:senior|staff|principal|team lead|lead\b|(?:\w+ )?¶?{_ROLE})",
        "up for promotion", r"'s promotion", r"getting a (?:promotion|raise)", r"headcount (?:cut|reduction)", "hiring freeze",
        r"acquir(?:e|es|ing) ¶", r"acquired by ¶", r"acqui-?hire", r"acquisition (?:of ¶|by ¶|offer|talks|target|deal|price|closes?)",
        r"acquisition(?<=(?:the|ial|sed|ble|ned) acquisition)(?! (?:cost|channel|funnel|of [a-z]))", r"merger\b", "term[ -]sheet", "letter of intent",
        "due diligence (?:on ¶|for the (?:deal|round|acq))", r"takeover (?:bid|offer)", r"buy-?out\b", r"sell(?:ing)? the (?:company|business)",
        r"rais(?:e|ing) (?:an? |our |its |their )?(?:\S+ )?¶?(?:series ¶?[a-f]\b|seed\b|bridge\b|round\b|funding round)",
        r"lead(?:ing)? (?:the|our|their) ¶?(?:round|seed|series)", r"invest(?<=to invest) in ¶", r"pass(?:ed|ing)? on the (?:deal|round|investment)",
        "kundigung", "entlass", "ubernahme von", "despid", "despedir", "licenciement", "demission",
        "解雇", "退職", "辞任", "辞職", "昇進", "降格", "懲戒", "リストラ", "人員削減", "買収", "合併", "タームシート", "事業譲渡",
        "資本提携", "資金調達.{0,12}(?:決|予定|進め|交渉|検討)", "出資.{0,8}(?:決|見送)",
    ),
    "undisclosed plan or date": Words(
        "unannounced", "undisclosed", r"embargo", r"stealth (?:mode|launch|project|startup)",
        *(rf"{no} {_NOT_YET}(?:announced|disclosed|made public)" for no in ("not", "hasn't", "haven't", "isn't", "won't")),
        *(rf"{no} (?:yet public|public (?:yet|knowledge|until))" for no in ("not", "isn't", "aren't")),
        r"before (?:the (?:public|official) announcement|we announce|it is announced|it's announced)",
        r"secret(?:ly)? (?:plan|project|launch|work)", r"quietly (?:plan|launch|prepar|shut)", "under wraps",
        r"keep (?:it|this|that) (?:quiet|(?:a )?secret)", r"surprise (?:party|birthday|farewell)", r"don't tell ¶", r"do not tell ¶",
        r"told(?<=n't been told)", r"told(?<=not been told)", r"ipo\b.{0,30}\b(?:plan|next|in ¶?q\d|in 20)", r"plan\w* (?:an |to |for )+(?:¶ipo|go public)",
        "unangekundigt", "noch nicht offentlich", "no anunciad", "pas encore annonce",
        "未発表", "未公表", "未公開の", "発表前", "公表前", "水面下", "情報解禁", "まだ(?:公表|発表)(?:して|されて)い?(?:ない|ません)",
    ),
}  # fmt: skip


def judgement_call(text: str) -> str:
    """Why a reviewer must decide on this line or title, in words that repeat nothing of it; or ""."""
    words = View(text).cased.split()
    marked = " ".join("¶" + word if word[0].isupper() else word for word in words).lower()
    # In a title every word is capitalised, so phrases are also looked for without the marks.
    readings = (marked, marked.replace("¶", ""))
    return next((category for category, cues in _CATEGORIES.items() if any(map(cues.are_in, readings))), "")
