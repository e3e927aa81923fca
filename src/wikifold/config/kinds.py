"""The kinds of page. Each is a plain value, which lets a team define its own in the config."""

from wikifold.frozen import frozen

PEOPLE = "people"
ENTITIES = "entities"
THEMES = "themes"


@frozen
class Kind:
    name: str
    folder: str
    log_sections: tuple[str, ...]
    """Words that mark the log heading. The first is written when a section is added."""
    template: str
    description: str
    """What belongs on such a page, as told to a model."""
    cues: tuple[str, ...] = ()
    """Words by which `builtin` knows a team's own kind. The others' are in the language data."""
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
    name: entry_kind(name, description)
    for name, description in (
        ("decisions", "a choice that was made, with its reason"),
        ("preferences", "how someone likes things done: tools, styles, approaches"),
        ("facts", "stable, concrete information such as a set-up or a configuration"),
        ("references", "a book, article, law, standard or website that was pointed to"),
        ("ideas", "a proposal that is not decided yet"),
    )
}
