"""What a heading or a `Label:` announces, in English, Japanese, Spanish, German and French."""

import re
from functools import lru_cache
from typing import Literal

from wikifold.names import fold_text
from wikifold.names.words import word_set
from wikifold.notes.lines import Line
from wikifold.text.patterns import lazy

Label = Literal["present", "absent", "invited", "officer", "group", "action", "agenda", "notes", "meta", ""]

# Words are compared without case or accents.
_PRESENT = word_set("""
    attendees attendee attendance attending attended attendants attendes atendees present participants
    participant participating participation
    rollcall presents presentes presente presences presence asistentes asistencia
    asisten asistieron participantes anwesend anwesende anwesenheit anwesenheitsliste teilnehmer
    teilnehmende teilnehmerinnen teilnehmerliste teilgenommen participe
""")
_ABSENT = word_set("""
    absent absents absentes absente absentees absence absences regrets regret apologies apology excused
    missing unavailable away ooo declined ausentes ausente ausencias excusados excusas disculpas disculpados
    abwesend abwesende entschuldigt entschuldigte unentschuldigt fehlend verhindert excuse excuses excusee
    excusees fehlen fehlten faltaron faltan faltantes inasistencias representes pouvoirs procurations
""")
_ROSTER_TITLES = ("attendance", "attendees", "roll call", "present")
_INVITED = word_set("invited invitees eingeladen convocados convoques")
_OFFICERS = word_set("""
    chair chairs chaired chairing chairperson chairman chairwoman moderator moderators moderated facilitator
    facilitators facilitated host hosts hosted scribe scribes scribed notetaker notetakers presiding
    organizer organiser moderation leitung sitzungsleitung versammlungsleitung vorsitz protokollant
    protokollantin protokollfuhrung protokollfuhrer protokollfuhrerin schriftfuhrer schriftfuhrerin
    moderador moderadora preside secretario secretaria animateur animatrice presidence secretaire
""")
_GROUPS = word_set("""
    members member guests guest observers observer visitors others staff team people who with directors
    officers representatives reps delegates councillors councilors councilmembers commissioners trustees
    supervisors aldermen alternates liaisons maintainers contributors experts speakers presenters public
    community board committee council roster remote remotely online virtual virtually person onsite phone
    room voting nonvoting internal external client customer us them also joined joining late leads editors
    secretariat folks gaste gast mitglieder vorstand invitados miembros invites membres observateurs
    observadores oyentes observing integrantes verwaltung presse
""")
_FILLERS = word_set("""
    the a of and in on at by via for from to s list this today meeting call were was are is following no non
    other additional total name names sign yourself your add please here below affiliation role roles co vice
    received noted with without lista de des du la les los personas personnes etaient sont ont waren sind
    innen e es et y und seance sitzung weitere liste otros autres excusa reunion en
""")
_ELSEWHEN = word_set("next previous last past recently future expected potential prospective new thanks")
_OFF_TOPIC = _ELSEWHEN | word_set("from for to on about per feedback number how welcome")
_PHRASES: dict[Label, str] = {
    "absent": r"(?:\w+ ){0,5}(?:(?:not|non|nicht|no) (?:present\w*|attending|in attendance|anwesend|asist\w+)"
    r"|not t?here(?: today)?"
    r"|(?:unable to|could ?n.?t|could not|did not|didn t|cannot"
    r"|can t) (?:attend|make it|join))|no shows?|(?:\w+ )?on leave"
    r"|apologies (?:\w+ ){0,3}(?:absence|from)|excusa\w* su asistencia"
    r"|.{0,8}(?:欠席|不参加|缺席)(?:者|委員|理事|監事)?|委任状|お?休み|out(?: today| of office)?",
    "present": r"roll call(?: \w+){0,3}|here|sign ?in|interviewers?"
    r"|who (?:s|is|was) (?:here|there)|joined|(?:present"
    r"|attending) .* following(?: \w+)?|(?:on|in) the (?:call|room|meeting)"
    r"|(?!.*(?:次回|前回|募集)).{0,8}(?:[出同臨列陪]席|参加|参会)(?:者|人员|メンバー"
    r"|委員|理事|監事|役員|状況)?(?:一覧|名簿| ?敬称略)?|出欠",
    "officer": r"(?:note|minute)s? ?takers?|minuted by|prise de notes|(?:notes|minutes)(?: taken"
    r"| recorded)? by|議長|司会|進行|書記|記録者?"
    r"|ファシリテーター?|議事録(?:作成者?|担当)|president\w* de seance",
    "group": r"メンバー|オブザーバー?|ゲスト|理事|監事|委員|事務局|スタッフ|先方|当方|貴社|御社"
    r"|弊社|当社|社内|社外|オンライン|リモート|現地|傍聴者?|遅刻|早退|来賓",
    "action": r"(?:(?:new|open|suggested|agreed|summary of|my"
    r"|our) )?(?:actions?(?: items?| points?)?|to ?dos?"
    r"|next (?:steps?|actions?)|follow ?ups?"
    r"|tasks)(?: (?:and )?(?:next steps|owners|follow ups|action items))?"
    r"|acciones|tareas|proximos pasos|aufgaben|nachste schritte|massnahmen|prochaines etapes|a faire|taches"
    r"|宿題|(?:ネクスト|次の)?アクション(?:アイテム)?|タスク|やること",
    "agenda": r"(?:meeting |proposed |today s )?agenda(?: items)?|table of contents|contents|orden del dia"
    r"|tagesordnung|ordre du jour|議題|アジェンダ|目次",
    "notes": r"(?:meeting |discussion )?(?:notes|minutes|discussions?)|summary|details|topics|transcript"
    r"|decisions|announcements|updates|notas|desarrollo|notizen"
    r"|diskussion|protokoll|compte rendu|議事(?:内容|録)?|内容|メモ",
    "meta": r"(?:meeting |event |full |start |end )?(?:date|time|date (?:and )?time"
    r"|duration|location|link|id|url)|when|where"
    r"|place|venue|call|zoom|dial in|recording|passcode|repository"
    r"|created(?: time| by)?|last edited(?: time| by)?"
    r"|tags|type|published|updated|posted|author|by|attachments|meeting records|next meeting|scribenick"
    r"|fecha(?: y hora)?|hora|lugar|datum(?: (?:und )?(?:uhr)?zeit)?|zeit|uhrzeit|ort|beginn|ende|lieu|heure"
    r"|(?:開催)?(?:日時|日付|場所|日)|時間|会場|次回",
}
_LABELLED = lazy(
    r"[【\[]([^】\]]{1,40})[】\]][:：]?\s*|((?:[^:：(（]|[(（][^()（）]*[)）]){1,80}?)\s*[:：](?!//|(?<=\d.)\d\d)\s*"
)
_UNPUNCTUATED = lazy(
    r"(?:\d\d?[.． ] ?)?([^\W\d]+(?: [^\W\d]+){0,2}?)(?:\+ *| +[-–—=|] +| +(?=https?:)|(?<![ -~]) +)"
)
_SPACED_OUT = lazy(r"(?:[一-鿿]\s){2,4}")
_BOLD_LEAD = lazy(r"(?:\*\*|__)([^*_]{1,60})(?:\*\*|__)")
# Rosters as sentences. Group `label` says who they are, and no label means present.
_LEAD_INS = (
    r"(?P<label>(?:the following |those |also )?(?:\w+ ){0,3}?(?:present|attending|in attendance|absent"
    r"|attendees|participants|apologies|regrets|anwesend|entschuldigt|abwesend)(?: for absence)?)"
    r"(?: (?:at|for) (?:part of )?(?:the|this) (?:meeting|call))? "
    r"(?:(?:were )?(?:received from|sent by|given by)|were|was|are|included|from|waren|sind) (?P<names>\S.*)",
    r"(?:(?:the \w+ was )?attended by|(?:in the room|on the call) were) (?P<names>.+)",
    r"(?P<label>invited|attendees|asistieron|asisten|[ée]taient présents)(?: a la \w+)? (?P<names>\S.*)",
    r"(?P<label>出席者|参加者|欠席者)は、?(?P<names>.+?)(?:の\d+[名人])?(?:です|でした|であった)?。?",
)
_CLOSINGS = (
    r".*?\b(?:with|we had) (?-i:(?P<names>[A-Z].{2,300}?)) "
    r"(?:in attendance|present|attending|on the call)\.?",
    r"(?P<names>.{3,400}?),? (?:(?:(?:were|was) (?:also |all )?|sen(?:t|ds?) (?:their |his |her )?)"
    r"(?P<label>present|absent|excused|in attendance|unable to attend|regrets|apologies)"
    r"|attended|answered the roll|(?<=[\w)] )present"
    r"|joined(?= remotely| online| by | late| at \d| the (?:meeting|call)))"
    r"(?: (?:at )?the (?:meeting|call))?(?: remotely| online| by \w+| late| at [\d:. apm]+| with \d.*"
    r"|,? \w+ a quorum)?\.?",
    r"(?:an der \w+ nahmen|es nahmen) (?P<names>.+) teil\.?",
    r"(?:本日は|今回は)?、?(?P<names>.+?)(?:の\d+[名人])?[がは](?P<label>出席|欠席|同席)(?:した|しました)?。?",
)
_SENTENCE_CUE = lazy(
    r"(?i)pr[eé]sent|attend|absent|partici|apolog|regret|wesend|entschul|room|call|invited|asist|excused"
    r"|joined|roll|teil|席|参加"
)


@lru_cache(maxsize=4096)
def classify(label: str) -> Label:
    if len(label) > 120:
        return ""
    aside = " ".join(re.findall(r"[(（]([^()（）]*)[)）]", label))
    bare = re.sub(r"^(?:[IVX]+|[A-Za-z])[.)] |[(（][^()（）]*[)）]|\d+[名人]?", " ", label)
    # Japanese labels are spaced out to line up: `日 時`.
    bare = bare if bare.isascii() else re.sub(r"(?<=[一-鿿])\s+(?=[一-鿿](?![一-鿿]))", "", bare)
    words = re.findall(r"[^\W_]+", fold_text(bare))
    for kind, phrases in _PHRASES.items():
        if re.fullmatch(phrases, " ".join(words)):
            return kind
    # `Welcome and attendance` and `Attendees / Apologies` are rosters, among other things.
    halves = re.split(r" and |[&/,]", bare)
    if 1 < len(halves) <= 3 and any(half.strip().lower() in _ROSTER_TITLES for half in halves):
        return "present"
    kind = _classify_words(words)
    return classify(aside) or kind if kind == "group" else kind


def split_label(line: Line) -> tuple[str, str]:
    """(label, the rest) of a line that opens with one. A line that is only a label has no rest."""
    words = line.words
    if found := _LABELLED.match(words):
        return found[1] or found[2], words[found.end() :]
    if (spaced := _SPACED_OUT.match(words)) and classify(spaced[0]):
        return spaced[0].strip(), words[spaced.end() :]
    if (bold := _BOLD_LEAD.match(line.source)) and words.startswith(bold[1]) and classify(bold[1]):
        return bold[1], words[len(bold[1]) :].lstrip(" -–—")
    if (found := _UNPUNCTUATED.match(words)) and classify(found[1]):
        return found[1], words[found.end() :]
    # `Ann Lee, Chair` ends in a label's word without being one.
    head = words if line.kind == "heading" else re.split(r"[,|]|\s[-–—/@]", words, maxsplit=1)[0]
    is_label = (
        classify(words) and classify(head) and not (words.endswith((".", "。")) and split_sentence(words)[0])
    )
    return (words, "") if is_label else ("", words)


def split_sentence(words: str) -> tuple[str, str]:
    """(label, names) of a roster written as a sentence: `Also present were ...`, `... sent regrets.`"""
    if _SENTENCE_CUE.search(words):
        for pattern in _LEAD_INS + (_CLOSINGS if len(words) < 600 else ()):
            if found := re.fullmatch(pattern, words, re.I):
                return found.groupdict().get("label") or "present", found["names"]
    return "", words


def mentioned(label: str) -> Label:
    """What a label speaks of among other things: `Directors in attendance forming a quorum`."""
    words = set(re.findall(r"\w+", fold_text(label[:200]).replace("roll call", "rollcall")))
    if not _ELSEWHEN.isdisjoint(words):
        return ""
    if not _PRESENT.isdisjoint(words):
        return "absent" if not words.isdisjoint(_ABSENT | {"not", "nicht"}) else "present"
    return "" if _ABSENT.isdisjoint(words) else "absent"


def _classify_words(words: list[str]) -> Label:
    present, absent = _PRESENT.intersection(words), _ABSENT.intersection(words)
    keywords: tuple[tuple[Label, frozenset[str]], ...] = (
        ("present", present),
        ("absent", absent),
        ("invited", _INVITED),
        ("officer", _OFFICERS),
        ("group", _GROUPS),
    )
    for kind, vocabulary in keywords:
        at = next((at for at, word in enumerate(words) if word in vocabulary), None)
        if at is not None and _leads(words, at, vocabulary | absent):
            # `Absent participants` are absent; `Attendance and apologies` holds both.
            return "absent" if absent and kind == "present" and "and" not in words else kind
    return ""


def _leads(words: list[str], at: int, vocabulary: frozenset[str]) -> bool:
    """Whether the label is about its keyword: `Voting members present`, but not `Attendee survey`."""
    before, after = words[:at], words[at + 1 :]
    if "on" in before[-1:] and words[at] in _GROUPS:
        return not after
    if len(before) > (9 if "following" in before else 4) or not _OFF_TOPIC.isdisjoint(before):
        return False
    if after[:1] in (["from"], ["for"], ["via"], ["by"], ["at"]) or "members of" in " ".join(words):
        return len(after) <= 4 and _OFF_TOPIC.isdisjoint(after[1:])
    known = (vocabulary, _PRESENT, _GROUPS, _FILLERS, _OFFICERS, ("quorum", "introductions", "agenda"))
    return all(any(word in each for each in known) for word in after)
