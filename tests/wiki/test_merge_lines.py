"""Merging a page on which one note has several lines."""

from wikifold.config import Config
from wikifold.wiki.lines import Line
from wikifold.wiki.merge import Merger

SHED, CRANE, ROOF = "Closed the kiln shed.", "Ordered a second crane for the slipway.", "Mended the roof."


def page(*texts):
    lines = (f"{Line('2026-03-02', 'Sync', text, 'inbox/a.md')}\n" for text in texts)
    return f"# Interactions\n\n{''.join(lines)}".encode()


def merged(base, ours, theirs):
    return Merger(Config(), lambda *_: None).merge("people/a.md", page(*base), page(*ours), page(*theirs))


def test_a_matter_that_both_clones_told_in_their_own_words_stands_once():
    theirs = (SHED, "Has ordered a second slipway crane.", ROOF)
    assert merged((), (SHED, CRANE), theirs) == page(SHED, CRANE, ROOF)


def test_what_each_clone_added_to_a_folded_note_stands():
    assert merged((SHED,), (SHED, CRANE), (SHED, ROOF)) == page(SHED, CRANE, ROOF)
