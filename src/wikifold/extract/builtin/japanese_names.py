"""People and organisations in Japanese prose, which has no capitals to show them."""

from collections.abc import Iterator

from wikifold.config import ENTITIES, PEOPLE
from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

_KANJI, _KATAKANA = r"\u4e00-\u9fff々", r"\u30a1-\u30faー"
_LETTER = f"[A-Za-z0-9{_KATAKANA}{_KANJI}]"
_BODY = "株式会社|合同会社|大学|銀行|協会|学会|研究所|財団|商事|電機|新聞社|製作所|興産|証券|高等学校"
_COMPANY = lazy(
    rf"(?<!{_LETTER})(?:株式会社|合同会社|有限会社|(?:一般|公益)[社財]団法人){_LETTER}{{2,20}}"
    r"(?: [A-Z][A-Za-z]{1,20}){0,3}"
    rf"|(?<!{_LETTER})(?:({_LETTER}{{2,20}})(?:{_BODY})|[{_KATAKANA}]{{3,20}}社)(?!{_LETTER})"
    r"|(?:厚生労働|文部科学|経済産業|国土交通|農林水産|総務|外務|財務|法務|環境|防衛)省"
)
# `地方銀行` is a kind of bank, and no bank's name.
_KINDS_OF_BODY = word_set("""
    中央 信託 公立 国立 地元 地方 外資系 大手 女子 専門 投資 振興 有価 有名 業界 民間 海外 現地 短期 私立
    県立 旧制 新制 総合 都市 ネット メイン
""")
_HONORIFIC = "さん|氏(?!名)"
# These follow a department as readily as a name: 営業部長.
_TITLE = (
    "様|くん|社長|会長|部長|課長|係長|室長|所長|主任|専務|常務|理事|代表|先生|教授|博士|医師|記者|監督|選手"
    "|議員|知事|市長|大臣|首相|弁護士|容疑者|被告"
)
# A whole word, and what follows it: an honorific, a title or a particle.
_WORD = lazy(
    rf"(?<!{_LETTER})([{_KANJI}]{{2,5}}?|[{_KATAKANA}・]{{2,20}}|[A-Za-z]{{2,20}})"
    rf"(?:({_HONORIFIC})|{_TITLE}|[はがともをにの、])"
)
_ROLES = (*"者員客生屋長社師役副ー当皆様親母父姉兄嫁奥娘各両同彼", "スタッフ", "沢山", "息子", "大家", "業界")
_NOT_GIVEN_NAME_ENDS = tuple("市町村区県駅線家社寺氏城山川港橋店組派軍校部院館園産業所党藩郡島賞邸")
# Frequent surnames that are not also well-known places or ordinary words.
_SURNAMES = word_set("""
    三浦 上原 上田 中山 中島 中川 中村 中田 中西 丸山 久保 井上 今井 今村 伊東 伊藤 佐々 佐藤 佐野 内田 内藤
    前田 加藤 北村 原田 古川 吉岡 吉川 吉村 吉田 和田 坂本 堀内 堀田 増田 大塚 大川 大橋 大石 大西 大谷 大野
    太田 安藤 宮本 宮田 小島 小松 小林 小池 小沢 小泉 小野 山下 山内 山崎 山本 山田 岡本 岡田 岩崎 岩本 岩田
    島田 川上 工藤 市村 平井 平田 平野 広瀬 後藤 斉藤 斎藤 新井 早川 星野 服部 望月 木下 木村 本間 杉山 杉本
    杉田 村上 村田 松井 松尾 松岡 松本 松村 松浦 松田 柴田 桜井 森下 森本 森田 榎本 樋口 横山 橋本 武田 水野
    永井 池田 河野 浅野 浜田 清水 渡辺 渡邊 渡部 熊田 片山 田中 田口 田村 田辺 矢野 石井 石原 石田 福田 秋山
    竹内 竹田 篠原 荒井 荒木 菅原 菊地 菊池 萩原 藤井 藤原 藤本 藤田 西山 西川 西村 西田 谷口 近藤 遠藤 酒井
    野口 野村 野田 金子 鈴木 長谷 関口 阿部 青木 須藤 飯田 高木 高橋 高田 高野 黒田 齋藤
""")
_FOREIGN_GIVEN_NAMES = word_set("""
    アレックス アンドリュー アンナ ウィリアム ウォルター エドワード エリック クリス サラ ジェームズ ジャック
    ジャン ジョセフ ジョン ジョージ スティーブ スティーブン ダニエル チャールズ デイヴィッド デビッド トム
    トーマス ハワード ビル ピーター フランク ヘンリー ポール マイク マイケル マリア メアリー リチャード
    ロバート
""")


def japanese_names(text: str) -> Iterator[tuple[int, int, str]]:
    """(start, end, kind) of each name."""
    for found in _COMPANY.finditer(text):
        if found[1] not in _KINDS_OF_BODY:
            yield found.start(), found.end(), ENTITIES
    for found in _WORD.finditer(text):
        word, honorific = found.groups()
        # A title may come first, as in 座長田中さん.
        name = word.rpartition("長")[2] if "長" in word[1:-1] else word
        if _is_full_name(name) or (honorific and not name.endswith(_ROLES)):
            yield found.end(1) - len(name), found.end(1), PEOPLE


def _is_full_name(name: str) -> bool:
    """Whether a word is a name without an honorific to say so."""
    given, dot, _ = name.partition("・")
    if dot:
        return given in _FOREIGN_GIVEN_NAMES
    size = 3 if name.startswith(("佐々木", "長谷川", "久保田")) else 2
    return name[:2] in _SURNAMES and (len(name) == size or not name.endswith(_NOT_GIVEN_NAME_ENDS))
