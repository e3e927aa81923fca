"""People and organisations in Japanese prose, which has no capitals to show them."""

from collections.abc import Iterator

from wikifold.config import ENTITIES, PEOPLE
from wikifold.extract.builtin.words import lazy, word_set

_KANJI, _KATAKANA = r"\u4e00-\u9fff々", r"\u30a1-\u30faー"
_LETTER = f"[A-Za-z0-9{_KATAKANA}{_KANJI}]"
_COMPANY = lazy(
    rf"(?<!{_LETTER})(?:株式会社|合同会社|有限会社|(?:一般|公益)[社財]団法人){_LETTER}{{2,20}}"
    r"(?: [A-Z][A-Za-z]{1,20}){0,3}"
    rf"|(?<!{_LETTER})(?:{_LETTER}{{2,20}}(?:株式会社|合同会社|大学|銀行|協会|学会|研究所|財団|商事|電機|新聞社)"
    rf"|[{_KATAKANA}]{{3,20}}社)(?!{_LETTER})"
)
# A whole word, and what follows it: an honorific, or the particle of a subject.
_WORD = lazy(
    rf"(?<!{_LETTER})([{_KANJI}]{{2,5}}?|[{_KATAKANA}・]{{2,20}}|[A-Za-z]{{2,20}})(?:(さん|氏(?!名)|社長|部長)|[はが])"
)
_ROLES = ("者", "員", "客", "生", "屋", "長", "社", "師", "役", "副", "ー", "当", "スタッフ", "沢山")
_NOT_GIVEN_NAME_ENDS = tuple("市町村区県駅線家社寺氏城山川港橋店組派軍校")
# Frequent surnames that are not also well-known places or ordinary words.
_SURNAMES = word_set("""
    三浦 中山 中島 中川 中村 丸山 久保 井上 今井 伊藤 佐々 佐藤 内田 前田 加藤 原田 吉田 和田 坂本 増田 大塚
    大野 太田 安藤 小林 小野 山下 山崎 山本 山田 岡本 岡田 岩崎 工藤 平野 後藤 斉藤 斎藤 木下 木村 杉山 村上
    村田 松井 松尾 松田 柴田 森田 横山 橋本 武田 池田 清水 渡辺 田中 田村 石井 石田 福田 竹内 菊地 藤井 藤原
    藤本 藤田 西村 谷口 近藤 遠藤 酒井 野口 野村 金子 鈴木 長谷 阿部 青木 高木 高橋 高田
""")


def japanese_names(text: str) -> Iterator[tuple[int, int, str]]:
    """(start, end, kind) of each name."""
    for found in _COMPANY.finditer(text):
        yield found.start(), found.end(), ENTITIES
    for found in _WORD.finditer(text):
        word, honorific = found.groups()
        # A title may come first, as in 座長田中さん.
        name = word.rpartition("長")[2] if "長" in word[1:-1] else word
        is_family = name[:2] in _SURNAMES and (len(name) == 2 or not name.endswith(_NOT_GIVEN_NAME_ENDS))
        if is_family or (honorific and not name.endswith(_ROLES)):
            yield found.end(1) - len(name), found.end(1), PEOPLE
