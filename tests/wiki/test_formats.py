"""The stored formats, and the gate that guards them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from wikifold.errors import SetupError
from wikifold.wiki.events import Candidate, Event, Reason, read_event
from wikifold.wiki.index import read_index, with_row
from wikifold.wiki.lines import Line, escape, escape_title, one_line, parse_line
from wikifold.wiki.sections import Outline

LOG = ("Interactions",)
LINE = Line("2026-03-02", "Sync", "Said so", "inbox/a (1).md")
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("# Interactions", "# Interactions\n@\n"),
        ("## 🗓 **Interactions** (raw)\n\n## Next\n", "## 🗓 **Interactions** (raw)\n\n@\n## Next\n"),
        ("Interactions\n---\n\nLinks\n---\n", "Interactions\n---\n\n@\n\nLinks\n---\n"),
        ("# Interactions\n<one line each>\n", "# Interactions\n<one line each>\n\n@\n"),
        (
            "# Interactions\n- 2026-05-01: b\n- 2026-01-01: a\n",
            "# Interactions\n- 2026-05-01: b\n@\n- 2026-01-01: a\n",
        ),
        (
            "# Interactions\n## Verified facts\n- 2020-01-01: x\n",
            "# Interactions\n@\n## Verified facts\n- 2020-01-01: x\n",
        ),
        ("# Interactions\n```\nnever closed\n", "# Interactions\n@\n\n```\nnever closed\n"),
        ("<!--\n# Interactions\n-->\n~~~\n# Interactions\n~~~\n", None),
        ("---\n# Interactions\n---\n", None),
    ],
)
def test_where_a_line_goes(page, expected):
    assert Outline(page).with_line(LOG, LINE) == (expected and expected.replace("@", str(LINE)))


@seeded
@given(
    st.lists(
        st.sampled_from(
            ["# Interactions", "## x", "```", "<!--", "-->", "---", "", "text", "- 2026-01-01: a", "  more"]
        )
    ),
    st.sampled_from(["\n", "\r\n"]),
)
def test_an_insertion_keeps_every_other_row_and_is_found_again(rows, newline):
    page = "".join(row + newline for row in rows)
    text = Outline(page).with_line(LOG, LINE)
    if text is not None:
        assert [line for _, line in Outline(text).lines(LOG)] == [LINE]
        assert text.replace(str(LINE), "").split() == page.split()


@seeded
@given(st.text(alphabet="ab *_`[]()<>!&#;\\:{}%~", min_size=1).filter(str.strip))
def test_escaped_words_render_as_themselves_and_parse_back(words):
    line = Line("2026-03-02", escape_title(words), escape(f"{words} (source: x)"), "inbox/a.md")
    assert parse_line(str(line)) == line
    [inline] = MarkdownIt().enable("strikethrough").parseInline(escape(words))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == one_line(words)


@pytest.mark.parametrize(
    "index",
    [
        "| Status | Slug | Title |\n|:-|:-|:-|\n| Active | [kilns](kilns.md) | Kilns |\n\nA remark.\n",
        "themes:\n  - slug: kilns\n    title: Kilns\n    status: active\n",
        "# Themes\n\n- [[kilns]]: Kilns",
    ],
)
def test_an_index_grows_in_the_form_it_has(index):
    assert [row[:3] for row in read_index(with_row(index, "glaze", "Glaze: a | b"))] == [
        ("kilns", "Kilns", True),
        ("glaze", "Glaze: a | b", True),
    ]


def test_an_event_reads_back_and_a_newer_format_is_refused():
    held = Candidate(
        Reason.DUPLICATE,
        "people",
        'J. "Doe"',
        "people/j.md",
        "Said ``` so",
        "inbox/a.md",
        3,
        4,
        ("people/j.md",),
    )
    event = Event(
        "evt-1", "team: a", "No", "2026-03-02T10:00:00+09:00", "inbox/a.md", "Sync", "2026-03-02", (held,)
    )
    assert read_event(event.path, event.to_bytes()) == event
    with pytest.raises(SetupError, match="upgrade"):
        read_event(event.path, event.to_bytes().replace(b"format: 2", b"format: 3"))
