"""The words that stand around a name in a roster: offices, honorifics and remarks on attendance."""

import re

from wikifold.names import fold_text, is_job_title
from wikifold.text.patterns import lazy

OFFICE = lazy(
    r"(?i:(?:(?:vice|deputy|acting|assistant|interim|executive|co|board|library|county|city|town|district"
    r"|borough|parish)[ -]?){0,2}(?:mayor(?: pro[ -]?tem)?|council ?(?:member|wom[ae]n|m[ae]n|l?or)s?"
    r"|cllrs?|commissioners?|trustees?|alder(?:wo)?m[ae]n|supervisors?|chair(?:man|woman|person)?|president"
    r"|secretary|treasurer|directors?|members?|manager|clerk|attorney|superintendent|rats(?:herr|frau)"
    r"|stadtr[aä]t(?:in)?|bürgermeister(?:in)?|beigeordneter?))\.?\s+(?=[A-Z])"
    r"|(?:[A-Z][a-z]+ ){1,3}(?:Director|Manager|Engineer|Assistant|Planner|Officer) (?=[A-Z]\S+ [A-Z]\S+$)"
)
# `阿部` and `小室` are surnames; `営業部` and `政策室` are not.
JAPANESE_UNIT = r"(?:[社課局]|[本支]部|(?<=\w\w)(?<!長谷|日下|曽我)[部室]|大学)"
JAPANESE_RANK = lazy(
    r"(?:(?<=..)|(?<=.)(?=\s|[会社]長))\s?(?:副?(?:理事|幹事|委員|本部|支部|事務局|[部課社会係室座議])長"
    r"|(?:代表|常務|専務)?(?:理事|取締役)|[監幹]事|主任|専務|常務|[委議]員|顧問|相談役|准?教授)$"
)
PRONOUNS = lazy(r"(?i)[(\[]?\b(?:she|he|they|any|er|sie|il|elle)(?:\s?/\s?[a-z]{2,6}){1,2}\b[)\]]?")
SUFFIX = lazy(r"(?i)(?:jr|sr|ii|iii|iv|ph\.?d|md|esq)\.?")
ABSENCE = lazy(
    r"(?i)\b(?:absent\w*|regrets|apologies|excus[ée]\w*|not (?:present|attending|here|available)"
    r"|no[ -]show|(?:unable to|(?:did|could|can?) ?n[o'’]?t) (?:attend|join|make it)|ooo|pto"
    r"|out (?:sick|today|of office)|on (?:\w+ )?(?:leave|vacation|holiday)|declined"
    r"|(?:un)?entschuldigt|abwesend|ausente)\b"
    r"(?! (?:for (?:the )?(?:first|last|part|items?|vot)|after|until|during|from \d))"
    r"|\((?:sick|ill|away|out|vacation|holiday|krank|urlaub)\)|欠席|不参加|休み|: *no$"
)
REMARK = lazy(
    r"(?i)(?:(?:co|vice)[- ]?)?(?:chair\w*|host|scribe|(?:note|minute)[- ]?taker|notes|minutes|moderator"
    r"|facilitator|guest|observer|organi[sz]er|optional|present|yes|here|incoming|outgoing|continuing"
    r"|maire|mayor|clerk"
    r"|remote(?:ly)?|online|virtual(?:ly)?|in[- ]person|me|you|partial\w*|(?:non-?)?voting|late|tsc|toc|tac"
    r"|(?:arrived|joined|left|until|via|by|part of|proxy|(?:standing in|sub\w*|alt\w*) for"
    r"|bis|ab|desde|hasta|jusqu|à partir)\b.*|(?:from |at )?\d.*"
    r"|記|出席|敬称略|計? ?\d+ ?名|途中\w+|遅刻|早退|オンライン|司会|議長|書記)"
)


def without_office(text: str) -> str:
    while (office := OFFICE.match(text)) and not is_job_title(text):
        text = text[office.end() :]
    return text


def is_remark(text: str) -> bool:
    return bool(
        (REMARK.fullmatch(text.partition(";")[0]) and not re.match(r"\d+[A-Z]", text)) or ABSENCE.search(text)
    )


def is_initials(piece: str, name: str) -> bool:
    """`Ann Lee (ALE)`: the letters by which the minutes will call her."""
    letters = iter(fold_text(name))
    fits = all(letter in letters for letter in piece.lower())
    first, last = name.split()[0], name.split()[-1]
    if not (2 <= len(piece) <= 3 and piece[0] == name[0] and piece[-1].isupper()):
        return False
    return piece[-1] == last[0] or piece == first.upper() or (fits and last[0] in piece)
