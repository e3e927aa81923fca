from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from support.builtin import meeting, memo, page
from support.markdown import read
from wikifold.config import Config
from wikifold.config.kinds import DEFAULT_KINDS, OPTIONAL_KINDS
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.extract.claims import source_claims
from wikifold.guard import Guard
from wikifold.wiki.catalog import Catalog

PIECES = [
    *(
        "Mira",
        "Mira:",
        "Tom",
        "Nora Vance",
        "Orvo",
        "Labs",
        "CEO",
        "Dr.",
        "I",
        "It",
        "@",
        "山田さん",
        "は",
        "ー",
    ),
    *("said", "will", "to", "decided", "idea", "shipped the importer", "pricing", "status", "from", "→"),
    *(
        ".",
        ",",
        ":",
        "(",
        ")",
        '"',
        "?",
        "|",
        "—",
        "2026",
        "TODO",
        "\n",
        "\n\n",
        "\n- ",
        "\n## ",
        "\n> ",
        "\n  - ",
    ),
]
CATALOG = Catalog([page("people", "Nora Vance"), page("entities", "Orvo"), page("themes", "Pricing")])
CONFIG = Config(kinds=(*DEFAULT_KINDS, *OPTIONAL_KINDS.values()))


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map(" ".join), st.sampled_from([meeting, memo])
)
def test_any_text_gives_well_formed_claims(body, as_note):
    note = read(as_note(body))
    for claim in BuiltinExtractor(CONFIG).extract(note, CATALOG).claims:
        assert claim.subject.name.strip() and 0 <= claim.score <= 1
        assert 0 < len(claim.text) <= 520 and "\n" not in claim.text
    for _, found in source_claims(note, body, CATALOG, Config(), Guard(), 2, Counter()):
        assert found.quoted_anchor in body
