"""Words that stand where a name would: job titles, groups and placeholders."""

import re

from wikifold.names.words import fold_text, word_set, words
from wikifold.text.patterns import lazy

_TITLE_HEADS = word_set("""
    ceo cto cfo coo cio ciso cmo cpo cro cso cdo chro vp svp evp gm pm tpm em sre president founder
    cofounder chair cochair chairman chairwoman chairperson director manager lead leader head officer
    engineer developer designer architect analyst scientist researcher consultant advisor adviser counsel
    partner owner secretary treasurer coordinator administrator assistant associate specialist intern
    maintainer representative rep professor lecturer student editor reporter journalist recruiter advocate
    evangelist strategist principal executive fellow liaison supervisor accountant attorney lawyer investor
    member contributor moderator facilitator scribe notetaker observer alternate geschaftsfuhrer
    geschaftsfuhrerin vorstand vorsitzender vorsitzende leiter leiterin directeur directrice presidente
    presidenta directora gerente fundador fundadora fondateur fondatrice ingenieur ingeniero
""")
_TITLE_MODIFIERS = word_set("""
    the our their a an and of for co vice deputy acting interim former chief senior sr junior jr staff
    managing general founding technical technology tech engineering product program programme project
    software hardware data research sales marketing finance financial operating operations information
    security people hr legal business development account community design platform team board customer
    success solutions release qa ux it growth strategy communications relations revenue open source
    distinguished independent talent ops eng support procurement purchasing backend frontend
""")
_JAPANESE_TITLE = lazy(
    r"(?:(?:代表|常務|専務|社外)?取締役(?:副?[社会]長)?|(?:副?代表)?理事長?|執行役員|共同創業者|創業者|監事"
    r"|監査役"
    r"|(?:営業|開発|技術|人事|総務|経理|事業|企画|広報)?(?:本?部長|課長|担当)|副?(?:社長|会長|代表|座長"
    r"|議長)|事務局長"
    r"|係長|室長|主任|准?教授|(?:プロダクト|プロジェクト)?マネー?ジャー?|エンジニア|デザイナー|ディレクター"
    r"|リーダー"
    r"|(?<=[^\x00-\x7f])C[A-Z]O)$"
)
_GROUPS = word_set("""
    all everyone everybody anyone anybody someone somebody nobody none others
    other we i me you they them us team teams group groups staff board committee
    council members member delegates delegate attendees attendee participants
    participant guests guest speaker speakers presenter host cohost audience
    folks people crowd unknown unidentified unnamed anonymous anon tbd tba todo
    na various multiple several many user users caller interviewer interviewee
    customer client author authors admin room name person man woman male female
    voice maintainers contributors chairs editors observers volunteers
    representatives leads system iphone ipad todos alle tous 全員 各位 皆 皆さん みんな
    みなさん 一同 参加者 出席者 話者 発言者 スピーカー 司会 事務局 不明 匿名 その他 なし 未定 担当者 ゲスト
""")
_GROUP_FILLERS = word_set("the a an and of our whole entire some more conference meeting call in no one else")
_BOT = lazy(
    r"(?:^|[\W_])bot\b|\bnote ?taker\b|\b(?:otter|fireflies|read|fathom)\.(?:ai|video)\b"
    r"|\bmeeting assistant\b"
    r"|^@?(?:dependabot|slackbot|otterpilot|renovate|github-actions|rrsagent|zakim|trackbot|rfcbot|rustbot)\b"
)
_SEPARATOR = lazy(r"\s*[,;/|、，／()（）]\s*|\s+(?:[-–—@]|at)\s+")
_TITLE_OF = lazy(r"\s(?:of|for)\s")
_HEAD_OF = lazy(r"(?i)(?:head|director|vice president|professor) of |[se]?vp |chief ")
_LONGEST_TITLE = 8


def is_job_title(text: str) -> bool:
    """Whether `text` is a job title and nothing else: `VP of Sales`, but not `Orvo CTO` or `Ann Head`."""
    parts = words(text)
    if _TITLE_HEADS.isdisjoint(parts):
        return not text.isascii() and _JAPANESE_TITLE.match(text.strip()) is not None
    return all(part in _TITLE_HEADS or part in _TITLE_MODIFIERS for part in parts)


def is_generic_name(text: str) -> bool:
    """Whether `text` names no one in particular: a group, a numbered speaker, a role or a bot."""
    if _BOT.search(fold_text(text)) or is_job_title(text):
        return True
    parts = [part.rstrip("0123456789") for part in words(text)]
    if not any(parts) or parts == ["n", "a"]:
        return True
    if not text.isascii():
        parts = [re.sub(r"(?<=[^a-z])[a-z]$", "", part) for part in parts]
    named = [part for part in parts if part in _GROUPS or (len(part) > 1 and part not in _GROUP_FILLERS)]
    if not named:
        return parts == ["no", "one"]
    return named[-1] in _GROUPS and all(part in _GROUPS or part in _TITLE_MODIFIERS for part in named)


def split_affiliation(text: str) -> tuple[str, str]:
    """`Orvo Ltd CTO`, `CTO at Orvo Ltd` and `Orvo Ltd, CTO` all give (`Orvo Ltd`, `CTO`)."""
    text = " ".join(text.split())
    pieces = [piece for piece in _SEPARATOR.split(text) if piece]
    # Beside an organisation, `Head of Robotics` is a title whatever the field.
    titles = [piece for piece in pieces if is_job_title(piece) or (len(pieces) > 1 and _names_a_post(piece))]
    if not titles:
        return _split_one(text)
    for title in titles:
        text = text.replace(title, "", 1)
    organisation = re.sub(r"^at | at$|\(\s*\)|（\s*）", "", text.strip(" ,;/|、，／-–—@")).strip()
    if organisation.startswith(("(", "（")):
        organisation = organisation.strip("()（）")
    return organisation, ", ".join(titles)


def _names_a_post(piece: str) -> bool:
    return bool(_HEAD_OF.match(piece) or re.search(r"(?i)^\S+ (?:manager|lead|engineer|analyst)$", piece))


def _split_one(text: str) -> tuple[str, str]:
    if title := _JAPANESE_TITLE.search(text):
        return text[: title.start()].strip(), title[0]
    head, at, organisation = text.partition(" at ")
    if at and not _TITLE_HEADS.isdisjoint(words(head)):
        return organisation, head
    for joint in reversed(list(_TITLE_OF.finditer(text))):
        if is_job_title(text[: joint.start()]):
            return text[joint.end() :], text[: joint.start()]
    parts = text.split()
    for start in range(max(1, len(parts) - _LONGEST_TITLE), len(parts)):
        # In `Orvo Software CTO` the middle word is the company's: an abbreviation is a whole title.
        ends_name = parts[-1].isupper() and start == len(parts) - 2 and not is_job_title(parts[start])
        if not ends_name and is_job_title(tail := " ".join(parts[start:])):
            return " ".join(parts[:start]).rstrip(",").removesuffix("'s"), tail
    if len(parts) > 1 and re.fullmatch(r"C[EFOT]O", parts[0]):
        return " ".join(parts[1:]), parts[0]
    return text, ""
