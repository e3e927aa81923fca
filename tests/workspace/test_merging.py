"""What two clones did to one file is joined, or is a conflict. Neither side is dropped in silence."""

import pytest

from support.wiki import person
from wikifold.workspace.workspace import Workspace

BODY = "# Sync\n\nThe kiln is back in use.\n"
FLIP = "title: Sync\nstatus: processed\nprocessed_at: noon\nprocessed_by: knowledge-extract\n"


@pytest.fixture
def merge(wiki):
    def merged(path, base, ours, theirs):
        result = Workspace.open(wiki.root).merge_file(path, base.encode(), ours.encode(), theirs.encode())
        return result and result.decode()

    return merged


def note(front_matter, body=BODY):
    return f"---\n{front_matter}---\n{body}"


def draft(event, day, extra=""):
    line = f"- 2026-03-0{day}: [Sync] Shipped it. (source: inbox/{day}.md)\n"
    return person("Noor Haddad", f"created: 2026-03-0{day}\ndrafted_in: {event}\n{extra}", line)


def test_two_approved_drafts_of_one_page_become_one_page(merge):
    first, second = draft("evt-1", 1), draft("evt-2", 2, "affiliation: Orvo\n")

    merged = merge("people/noor-haddad.md", "", first, second)

    assert merged == merge("people/noor-haddad.md", "", second, first)
    assert ("affiliation: Orvo" in merged, merged.count("Shipped it")) == (True, 2)


def test_drafts_that_disagree_are_a_conflict(merge):
    drafts = draft("evt-1", 1, "affiliation: Orvo\n"), draft("evt-2", 2, "affiliation: Kestrel\n")
    assert merge("people/noor-haddad.md", "", *drafts) is None


@pytest.mark.parametrize("order", [1, -1])
def test_a_persons_title_and_correction_outlive_a_fold_on_the_other_side(merge, order):
    edited = note("title: Kiln review\n", BODY.replace("# Sync", "# Kiln"))

    merged = merge("inbox/a.md", BODY, *(note(FLIP), edited)[::order])

    assert merged == note(FLIP.replace("Sync", "Kiln review"), BODY.replace("# Sync", "# Kiln"))


def test_two_people_who_set_one_key_are_a_conflict(merge):
    assert merge("inbox/a.md", note("title: A\n"), note("title: B\n"), note("title: C\n")) is None


def test_a_change_of_indentation_in_a_note_is_kept(merge):
    base = "- one\n- two\n"
    assert merge("inbox/a.md", base, note(FLIP, base), "- one\n  - two\n") == note(FLIP, "- one\n  - two\n")


def test_a_change_of_indentation_in_a_page_is_kept(merge):
    base, line = person("Noor Haddad") + "- one\n- two\n", "- 2026-03-01: [Sync] Done. (source: inbox/1.md)\n"

    merged = merge("people/noor-haddad.md", base, base + line, base.replace("- two", "  - two"))

    assert ("  - two" in merged, line in merged) == (True, True)


def test_words_added_above_the_logs_first_block_are_kept(merge):
    base, block = "## [2026-03-01] ingest | A\n\n- source: a\n", "\n## [2026-03-02] ingest | B\n"
    assert merge("log.md", base, base + block, f"Read me.\n\n{base}") == f"Read me.\n\n{base}{block}"
