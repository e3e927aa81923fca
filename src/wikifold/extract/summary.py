"""Sums up a page's current lines: by the last word on each matter, or by a model that is checked."""

from collections import Counter
from collections.abc import Sequence

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import Config
from wikifold.language.cues import cues_in, heading_cues, is_label
from wikifold.language.words import Wording, terms
from wikifold.wiki.lines import Line
from wikifold.wiki.topics import same_topic, topic_of

MOST_SENTENCES = 8
_LINES_READ = 200


def sum_up(name: str, lines: Sequence[Line], config: Config) -> Extraction:
    """Claims that cite the `lines`, which are plain words and oldest first, by index. Raises `ModelError`."""
    if lines and config.model != "builtin":
        from wikifold.extract.llm.retell import checked_summary

        return checked_summary(name, lines, config, MOST_SENTENCES)
    said, matters = [set(terms(line.text)) - set(terms(name)) for line in lines], Counter[int]()
    for at in range(len(lines))[::-1][:_LINES_READ]:
        matters[next((o for o in matters if _is_one_matter(lines[at], lines[o], said[at], said[o])), at)] += 1

    def worth(at: int) -> float:
        cues = cues_in(Wording(lines[at].text))
        is_news = bool(cues["decision"] or cues["change"])
        return at / len(lines) + min(matters[at], 4) / 4 + min(len(said[at]), 15) / 20 + is_news / 2

    chosen = sorted(sorted(matters, key=worth)[-MOST_SENTENCES:])
    return Extraction(tuple(Claim(lines[at].text, (at,), Subject("", name)) for at in chosen))


def _is_one_matter(old: Line, new: Line, before: set[str], after: set[str]) -> bool:
    """Two lines of one note may share a topic, and neither replaces the other."""
    topic = topic_of(old.text)
    is_named = old.date != new.date and not (is_label(topic) or heading_cues(topic)["attribution"])
    is_alike = len(before & after) >= max(2, min(len(before), len(after)) / 2)
    return is_alike or (is_named and same_topic(topic, topic_of(new.text)))
