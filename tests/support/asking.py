"""A small folded wiki that questions can be asked of."""

from support.wiki import Wiki, entity, meeting, person

MIRA, TOMAS, ORVO = "people/mira-okafor.md", "people/tomas-lind.md", "entities/orvo-robotics.md"
KICKOFF, REVIEW = "inbox/2026-03-02-kickoff.md", "inbox/2026-09-07-review.md"
NOTES = {
    KICKOFF: "---\ntags: [Pilots/Harbour]\nattributes:\n  project: Heron\n---\n"
    + meeting(
        {
            "Mira Okafor (Orvo Robotics CTO)": "We decided to migrate the crane sensors to solar batteries.",
            "Tomas Lind (Veldt Foods)": "The storm caused a ferry outage at the northern harbour.",
        },
        "Kickoff",
    )
    + "- The ferry outage led to late deliveries.\n- The pilot costs $48,000 a year.\n",
    REVIEW: meeting(
        {
            "Mira Okafor (Veldt Foods CEO)": "We finished the Zürich warehouse trial with Tomas Lind.",
            "Ingrid Halloran (Kestrel Works)": "We will deliver the glaze samples to the depot next month.",
        },
        "Autumn review",
    ),
}


def folded_wiki(root):
    """Ingrid Halloran has no page: her line awaits review."""
    wiki = Wiki.create(root)
    wiki.commit(
        {
            MIRA: person("Mira Okafor", "aliases: [Mimi Okafor]\n"),
            TOMAS: person("Tomas Lind", "tags: [supplier]\nregion: north\n"),
            ORVO: entity("Orvo Robotics"),
        }
    )
    wiki.fold(NOTES)
    return wiki


def address(wiki, page, words):
    """PAGE:LINE of the row that has these words."""
    rows = wiki.read(page).splitlines()
    return f"{page}:{next(number for number, row in enumerate(rows, 1) if words in row)}"


def found(wiki, *arguments):
    return [hit["text"] for hit in wiki.json("search", *arguments)["results"]]


def cited_line(text, date="2026-01-05"):
    return f"- {date}: [Call] {text} (source: inbox/call.md)\n"
