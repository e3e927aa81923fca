"""The kinds of page. Each is a plain value, which lets a team define its own in the config."""

from dataclasses import dataclass

PEOPLE = "people"
ENTITIES = "entities"
THEMES = "themes"


@dataclass(frozen=True)
class Kind:
    name: str
    folder: str
    log_sections: tuple[str, ...]
    """Words that mark the log heading. The first is written when a section is added."""
    template: str
    description: str
    """What belongs on such a page, as told to a model."""
    cues: tuple[str, ...] = ()
    """Words by which the builtin extractor knows a passage of an optional kind."""
    adopted: bool = False
    """Whether `folders` names it: its pages were there first, and follow their writer's habits."""


DEFAULT_KINDS = (
    Kind(PEOPLE, "people", ("Interactions",), "_person.md", "a person"),
    Kind(ENTITIES, "entities", ("Observation log",), "_entity.md", "a company, organisation or project"),
    Kind(THEMES, "themes", ("Observation log",), "_theme.md", "a topic that the note dwells on"),
)


def entry_kind(name: str, description: str, cues: tuple[str, ...] = ()) -> Kind:
    """A kind whose pages have Summary, Details and Evolution sections."""
    return Kind(name, name, ("Evolution",), "_entry.md", description, cues)


OPTIONAL_KINDS = {
    kind.name: kind
    for kind in (
        entry_kind(
            "decisions",
            "a choice that was made, with its reason",
            ("decided", "decision", "agreed", "resolved", "chose", "決定", "合意"),
        ),
        entry_kind(
            "facts",
            "stable, concrete information such as a set-up or a configuration",
            ("fact", "runs on", "is hosted", "are hosted", "is stored", "are stored", "is configured"),
        ),
        entry_kind(
            "preferences",
            "how someone likes things done: tools, styles, approaches",
            ("prefer", "prefers", "preferred", "preference", "would rather", "好み"),
        ),
        entry_kind(
            "references",
            "a book, article, law, standard or website that was pointed to",
            ("reference", "the book", "the paper", "the article", "recommended reading", "参考"),
        ),
        entry_kind(
            "ideas",
            "a proposal that is not decided yet",
            ("idea", "proposed", "suggested", "proposal", "アイデア", "提案"),
        ),
    )
}
