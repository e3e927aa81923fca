"""The matching table: what is the same name, what is a question, and what is neither."""

import pytest

from wikifold.names import NameIndex, name_key, slugify

FILLERS = [(f"Filler{letter} Padding{other}",) for letter in "abcdefgh" for other in "abcdefgh"]


def index_of(kind, *pages):
    """Each page is its name and any aliases. The fillers make it too large to judge entry by entry."""
    named = [(name, slugify(name), *aliases) for name, *aliases in (*pages, *FILLERS)]
    return NameIndex(kind, [(names[0], names, [name_key(name, kind) for name in names]) for names in named])


def outcome(kind, page, written):
    index = index_of(kind, page.split("; "))
    return "same" if index.exact(written) else "ask" if index.similar(written) else "apart"


PEOPLE = {
    "same": """
        José Núñez = JOSE NUNEZ | Mara Quill = Dr. Mara Quill
        Mara Quill = Ｍａｒａ　Ｑｕｉｌｌ | Mara Quill = Quill, Mara
        Søren O’Dale = soren-odale | 山田 太郎 = 山田太郎さん | 山田太郎 = 山田 太郎 様 | Mara Quill; Q = Q
        Mara Quill; @mq77 = mq77 | Mara Quill; @mq77 = @MQ77
        mq77 = @mq77 | Tobin Ash Jr. = Tobin Ash, Junior
    """,
    "ask": """
        Victor Hale = Victor | Victor Hale; @victor = Victor | Victor = Victor Hale | Mara Quill = M. Quill
        Mara Quill = Mara Q. | Mara Quill = MQ | Robert Quill = Bob Quill | Mara Quill = Mara J. Quill
        Mara Quillon = Mara Quillin | Mara Quill = Quill Mara | 山田太郎 = 山田さん | 髙橋花子 = 高橋花子
        Tobin Ash = Tobin Ash Jr. | Ivan Petrenko = Иван Петренко | Mara Quill = mquill
        Omar Tobin Abdelhakim = Omar Tobin Abdelhamid
    """,
    "apart": """
        Mara Quill = Mara Stone | Mara Quill = Tobin Quill
        Mara Quill; Mara = Mara Stone | Mark Quill = Mary Quill
        Maria Quill = Mario Quill | Eric Quill = Erica Quill | Wei Wang = Wei Yang | Wei Chen = Wei Chan
        Tobin Ash Jr. = Tobin Ash Sr. | 山田太郎 = 山田次郎 | カトウ = ガトウ
        王麗君 = 王芳 | Mara Quill; CTO = CTO
        Mara Harrison = Mara Morrison | Mara Quill = T. Quill | Mara Quill = ???
        Mara Ann Quill = Mara Ann Stone | Ann Maria Quill = Ann Mario Quill
    """,
}
ENTITIES = {
    "same": """
        Orvo Limited = Orvo Ltd. | Orvo, Inc. = Orvo Incorporated
        Orvo AI Inc = Orvo AI | Orvo AI = Orvo AI Inc
        Orvo LLC = Orvo L.L.C. | 株式会社サクラ = サクラ(株)
        株式会社サクラ = ｻｸﾗ | OpenWidget = Open Widget
        Ash & Quill = Ash and Quill | The Orvo Foundation = Orvo Foundation | C++ = c-plus-plus
    """,
    "ask": """
        Orvo GmbH = Orvo Ltd | Orvo GmbH; Orvo = Orvo Ltd | Orvo SE = Orvo
        Orvo Labs = Orvo | Orvo = Orvo Labs
        Open Widget Alliance = OWA | Quillsoft = Quilsoft | Gateway 2 = Gateway Two
    """,
    "apart": """
        Gateway 2 = Gateway 3 | Gateway = Gateway 2 | Gateway 1.2 = Gateway 12 | North Capital = South Capital
        C++ = C# | C = C++ | Orvo Fund II = Orvo Fund III | Orvo Labs = Quill Labs | Orvo Bank = Orvo Motors
        Northern Widgets = Southern Widgets | 東京電機 = 東京電力
    """,
}
CASES = [
    (kind, *pair.strip().split(" = "), expected)
    for kind, table in (("people", PEOPLE), ("entities", ENTITIES))
    for expected, pairs in table.items()
    for pair in pairs.strip().replace("\n", "|").split("|")
]


@pytest.mark.parametrize(("kind", "page", "written", "expected"), CASES)
def test_matching_table(kind, page, written, expected):
    assert outcome(kind, page, written) == expected


def test_two_pages_that_fit_are_both_returned():
    index = index_of("entities", ["Orvo GmbH"], ["Orvo Ltd"])
    assert sorted(index.exact("Orvo")) == ["Orvo GmbH", "Orvo Ltd"]
    assert index.exact("Orvo Limited") == ["Orvo Ltd"]


def test_at_most_three_are_proposed():
    index = index_of("people", *([f"Mara {surname}"] for surname in ("Ash", "Birch", "Cole", "Dunn")))
    assert len(index.similar("Mara")) == 3


@pytest.mark.parametrize(
    ("kind", "page", "text", "found"),
    [
        ("people", "Mara Quill", "Ask Mara Quill's team, or mara quill.", ["Mara Quill", "mara quill"]),
        ("people", "Mara Quill", "Mara called. Ask Mara. Quill is out.", []),
        ("people", "Mara Quill; @mq77", "cc @mq77, not @mq77-bot or x@mq77.example", ["@mq77"]),
        ("people", "Will", "Will we ship? We will. Will said so; ask Will.", ["Will", "Will"]),
        ("people", "Victor", "Victor Hale called.", []),
        ("people", "Tobin Ash", "Tobin Ash Jr. and Tobin Ash-Quill came.", []),
        ("people", "山田 太郎", "昨日は山田太郎さんと話した。", ["山田太郎"]),
        ("people", "田中", "山田中学の田中氏が来た。", ["田中"]),
        ("entities", "Apple", "An apple a day. Apple announced it, so we asked Apple.", ["Apple", "Apple"]),
        ("entities", "Next", "Next steps: see what is next. Next, the Next Meeting.", []),
        ("entities", "Orvo Ltd", "Orvo GmbH is not Orvo Limited, or Orvo.", ["Orvo Limited", "Orvo"]),
        ("entities", "Orvo", "See https://orvo.example/Orvo or Orvotech.", []),
        ("entities", "Gateway 2", "Gateway 2.5, Gateway 3 and Gateway 2.", ["Gateway 2"]),
        ("entities", "Widget.js", "We use widget.js here.", ["widget.js"]),
        ("entities", "株式会社サクラ", "サクラメントで株式会社サクラと会った。", ["株式会社サクラ"]),
        ("themes", "Kiln safety", "On kiln safety, we agree.", ["kiln safety"]),
    ],
)
def test_mentions(kind, page, text, found):
    mentions = index_of(kind, page.split("; ")).mentions(text)
    assert [text[each.start : each.end] for each in mentions] == found


def test_the_longest_name_wins():
    [mention] = index_of("entities", ["Orvo"], ["Orvo Cloud"]).mentions("We met Orvo Cloud.")
    assert mention.ids == ("Orvo Cloud",)
