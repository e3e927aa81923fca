"""Sums up a page's current lines: by the last word on each matter, or by a model that is checked."""

from collections.abc import Sequence

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import Config
from wikifold.language.cues import cues_in, heading_cues, is_label
from wikifold.language.words import Wording, terms
from wikifold.wiki.lines import Line
from wikifold.wiki.topics import same_topic, topic_of

MOST_SENTENCES = 7
_MATTERS_RECALLED = 60


def sum_up(name: str, lines: Sequence[Line], config: Config) -> Extraction:
    """Claims that cite the `lines`, which are plain words and oldest first, by index. Raises `ModelError`."""
    if lines and config.model != "builtin":
        from wikifold.extract.llm.summary import checked_sentences

        return checked_sentences(name, lines, config, MOST_SENTENCES)
    said, matters = [set(terms(line.text)) - set(terms(name)) for line in lines], dict[int, int]()
    for at in reversed(range(len(lines))):
        later = (o for o in matters if _is_one_matter(lines[at], lines[o], said[at], said[o]))
        if (last := next(later, at)) in matters or len(matters) < _MATTERS_RECALLED:
            matters[last] = matters.get(last, 0) + 1

    def worth(at: int) -> float:
        cues = cues_in(Wording(lines[at].text))
        return 2 * at / len(lines) + min(matters[at], 4) / 4 + bool(cues["decision"] or cues["change"]) / 2

    chosen = sorted(sorted(matters, key=worth)[-MOST_SENTENCES:])
    return Extraction(tuple(Claim(lines[at].text, (at,), Subject("", name)) for at in chosen))


def _is_one_matter(old: Line, new: Line, before: set[str], after: set[str]) -> bool:
    """Two lines of one note may share a topic, and neither replaces the other."""
    topic = topic_of(old.text)
    is_named = old.date != new.date and not (is_label(topic) or heading_cues(topic)["attribution"])
    is_alike = len(before & after) >= max(2, min(len(before), len(after)) / 2)
    return is_alike or (is_named and same_topic(topic, topic_of(new.text)))
