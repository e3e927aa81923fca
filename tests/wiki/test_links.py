from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.lines import Line, escape, escape_title, parse_line, unescape, with_plain_lines
from wikifold.wiki.links import Linker

HERE, NOTE = "People/Ada Voss.md", "Meetings/Kiln call.md"
CATALOG = Catalog(
    [
        Page(HERE, "people", "Ada Voss"),
        Page("People/Mira Okafor.md", "people", "Mira Okafor", ("Mimi Okafor",)),
        Page("People/森川 葵.md", "people", "森川 葵"),
        Page("People/a/Sam Roe.md", "people", "Sam Roe"),
        Page("People/b/Sam Roe.md", "people", "Sam Roe"),
        Page("Firms/Orvo (UK) #2.md", "entities", "Orvo"),
        Page("Projects/Glazing.md", "themes", "Glazing"),
        Page("Projects/Firing.md", "themes", "Firing", exists=False),
    ]
)
FILES = [NOTE, *(page.path for page in CATALOG.pages() if page.exists)]


def row(text, style="wikilinks", source=NOTE, files=(), **options):
    line = Line("2026-03-02", "Call", text, source)
    linked = Linker(style, CATALOG, {*FILES, source, *files}, **options).row(HERE, str(line))
    assert parse_line(linked) == parse_line(str(line))
    return linked


def sentence(*args, **options):
    return row(*args, **options).removeprefix("- 2026-03-02: [Call] ").partition(" (source: ")[0]


def targets(markdown):
    (inline,) = (token for token in MarkdownIt().parse(markdown) if token.children)
    assert not [child for child in inline.children if child.type == "image"]
    return [unquote(child.attrs["href"]) for child in inline.children if child.type == "link_open"]


def test_both_styles():
    text = "Ada Voss met Mimi Okafor about Glazing."
    assert row(text) == (
        "- 2026-03-02: [Call] Ada Voss met [[Mira Okafor|Mimi Okafor]] about [[Glazing]]."
        " (source: [[Kiln call|Meetings/Kiln call.md]])"
    )
    assert row(text, "markdown") == (
        "- 2026-03-02: [Call] Ada Voss met [Mimi Okafor](Mira%20Okafor.md) about"
        " [Glazing](../Projects/Glazing.md). (source: [Meetings/Kiln call.md](../Meetings/Kiln%20call.md))"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Sam Roe could be either page.",
        "Firing has no page yet, and glazing is just a word.",
        "Wow!Mira Okafor",
        "Mira Okafor(evil.example)",
        "See glazing.example/Glazing and #Glazing.",
        "`Mira Okafor` and [Mira Okafor](https://example.org) and ![[Mira Okafor]]",
        "A link typed by hand to [[Reading list]] or [[Mira Okafor#Notes|her notes]].",
    ],
)
def test_what_gets_no_link(text):
    assert sentence(text) == sentence(text, "markdown") == text


def test_a_page_is_linked_once_and_not_if_its_name_is_confidential():
    assert sentence("Mira Okafor thanked Mira Okafor.") == "[[Mira Okafor]] thanked Mira Okafor."
    assert sentence("Mimi Okafor came.", is_secret=lambda path: "Mira" in path) == "Mimi Okafor came."


@pytest.mark.parametrize(
    ("text", "on_her_page", "is_linked"),
    [
        ("Kilns: It broke. Mira will mend it.", "Kilns: Mira will mend it.", True),
        ("Mira will mend it.", "Mira sold the van.", False),
        ("Mira Lund will mend it.", "Mira Lund will mend it.", False),
        ("Mira will mend it.", "Mira Okafor said: Mira will mend it.", False),
    ],
)
def test_a_first_name_is_linked_where_the_same_words_went_to_that_person(text, on_her_page, is_linked):
    placed = [("People/Mira Okafor.md", Line("2026-03-02", "Call", on_her_page, NOTE))]
    linked = text.replace("Mira", "[[Mira Okafor|Mira]]")
    assert sentence(text, placed=placed) == (linked if is_linked else text)


def test_a_wikilink_has_the_path_when_another_file_has_the_name():
    assert sentence("Glazing won.", files=["Old/glazing.md"]) == "[[Projects/Glazing|Glazing]] won."


def test_a_wikilink_opens_the_sidecar_of_another_format():
    linked = row("Done.", source="Meetings/a.vtt", files=["Meetings/a.vtt.wikifold.md"])
    assert linked.endswith("(source: [[a.vtt.wikifold|Meetings/a.vtt]])")


@pytest.mark.parametrize(
    "name",
    ["a  b.md", "[draft] a.md", "issue #4?.md", "会議\u3000メモ.md", "_x_ (1) 5%20 &amp;.md", "a|b:c.md"],
)
def test_any_file_name_is_reached(name):
    linked = row("Orvo hired 森川 葵.", "markdown", f"Meetings/{name}")
    assert targets(linked) == ["../Firms/Orvo (UK) #2.md", "森川 葵.md", f"../Meetings/{name}"]
    assert "[Orvo](../Firms/" in row("Orvo hired 森川 葵.", "wikilinks", f"Meetings/{name}")


def test_one_style_becomes_another_and_then_none():
    plain = row("Mimi Okafor likes Glazing.", "none")
    wiki, markdown, none = (Linker(style, CATALOG, FILES) for style in ("wikilinks", "markdown", "none"))
    assert markdown.row(HERE, wiki.row(HERE, plain)) == markdown.row(HERE, plain) != plain
    assert none.row(HERE, wiki.row(HERE, markdown.row(HERE, plain))) == plain


def test_only_lines_lose_their_links_for_a_comparison():
    page = "Knows [[Mira Okafor]].\r\n{}\r\n"
    assert with_plain_lines(page.format(row("Glazing won."))) == page.format(row("Glazing won.", "none"))


def test_a_web_address_in_a_title_is_no_link():
    title = "See www.example.org or https://example.org"
    assert escape_title(title) == r"See www\.example.org or https\://example.org"
    assert unescape(escape_title(title)) == title


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"![]()|\\` #", "[[", "]]", "](x)", "Glazing", "Mira Okafor"]), max_size=9))
def test_a_notes_words_make_no_link_of_their_own(pieces):
    text = escape(f"Said {''.join(pieces)} then")
    allowed = {"../Projects/Glazing.md", "Mira Okafor.md", f"../{NOTE}"}
    assert set(targets(row(text, "markdown"))) <= allowed
    assert not targets(linked := row(text)) and "![[" not in linked
    assert parse_line(linked).text == text
