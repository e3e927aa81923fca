import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from wikifold.errors import NoteError
from wikifold.text.frontmatter import parse, scalar, set_fields

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("title: No", "No"),
        ("Title: 10:30", "10:30"),
        ("title: Kilns: a history", "Kilns: a history"),
        ("title: Sprint #12  # the last one", "Sprint #12"),
        ("title: [Draft] kilns", "[Draft] kilns"),
        ('title: "Hot" kilns', '"Hot" kilns'),
        ("title: 'It''s hot'", "It's hot"),
        ('title: "a \\"b\\""', 'a "b"'),
        ("title:\xa0Kilns", "Kilns"),
        ("title:Kilns", "Kilns"),
        ("title: >-\n  Hot\n  kilns", "Hot kilns"),
        ("title:   # empty", ""),
        ("title:\n\t- a\n\t- b", ["a", "b"]),
        ("title: [a, 'b, c']", ["a", "b, c"]),
        ("title:\n  at: 10:30", {"at": "10:30"}),
        ("title: [@ana, https://example.org/a]", ["@ana", "https://example.org/a"]),
        ("title: [10:30, {at: https://example.org}]", ["10:30", {"at": "https://example.org"}]),
        ("title: ~ # \x7f", ""),
        ("x: &x hot\ntitle: *x", "hot"),
    ],
)
def test_values_are_read_as_meant(written, value):
    document = parse(f"\n\n---\n{written}\ncontent: x\n---\nBody\n")
    assert (document.fields["title"], document.body) == (value, "Body\n")
    assert document.body_line == 6 + written.count("\n")


def test_strings_drop_wikilinks_and_empty_values():
    document = parse('---\na:\n  -\nb:\n  - [[Ana]]\n  - "[[people/bo|Bo]]"\n---\n')
    assert document.strings("a", "b") == ("Ana", "Bo")


@pytest.mark.parametrize(
    "text",
    ["---\n\n# Kilns\n\nPresent: Ana\n\n---\nHot", "---\nJust a rule.\n", "---\nAna: hi\nand more\n---\n"],
)
def test_a_horizontal_rule_is_not_front_matter(text):
    assert parse(text).body == text
    assert parse(set_fields(text, {"status": "processed"})).body == text


@pytest.mark.parametrize(
    ("block", "line", "problem"),
    [
        ("a: b\ntitle: [secret\nc: d\n---", 3, "not valid YAML"),
        ('a: b\ntitle: "secret\n---', 3, "not valid YAML"),
        ("a: b\nsecret words\n---", 3, "not valid YAML"),
        ("title secret\nstatus: pending\n---", 2, "not valid YAML"),
        ("title: secret\n\nBody", 1, "never closed"),
        ("\n# my keys\ntitle: secret\n\nBody", 1, "never closed"),
        ("\n\ntitle: a\nb: *secret\n---", 5, "not valid YAML"),
        ("title: secret\nTitle: other\n---", 3, "twice"),
        ("a: " + "[" * 2000 + "\n---", 2, "nested"),
        (LAUGHS + "---", 2, "aliases"),
    ],
)
def test_broken_front_matter_names_its_line(block, line, problem):
    with pytest.raises(NoteError, match=rf"a\.md:{line}: .*{problem}") as error:
        parse(f"---\n{block}\n", "a.md")
    assert "secret" not in str(error.value)


def test_fields_are_set_in_place():
    text = "---\r\nStatus: pending  # mine\r\npeople:\r\n  -\r\n# end\r\n---\r\nBody\n"
    assert set_fields(text, {"status": "processed", "people": ["No"], "inferred": True}) == (
        '---\r\nStatus: processed  # mine\r\npeople:\r\n  - "No"\r\n# end\r\ninferred: true\r\n---\r\nBody\n'
    )


def test_no_second_block_on_top_of_a_broken_one():
    with pytest.raises(NoteError):
        set_fields("---\ntitle: x\n\nBody", {"status": "processed"})


@seeded
@given(st.text(st.sampled_from("a1 :#-'\"[]{}&*!|>%@\\\n\t.é森\x85\u2028") | st.characters(codec="utf-8")))
def test_any_value_reads_back(value):
    assert parse(set_fields("", {"title": value})).fields == {"title": value}
    assert YAML(typ="base").load(f"title: {scalar(value)}") == {"title": value}


@seeded
@given(
    st.lists(
        st.sampled_from(["# c", "", "a: 1 # c", "b:\n  - x", "c: |\n  status: x", "d: {e: f}"]), unique=True
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.text(max_size=40),
    st.integers(0, 6),
)
def test_a_status_flip_leaves_all_other_bytes_alone(entries, newline, body, at):
    def note(status):
        block = "\n".join(["---", *entries[:at], f"status: {status}", *entries[at:], "---", ""])
        return block.replace("\n", newline) + body

    assert set_fields(note("pending"), {"status": "processed"}) == note("processed")
