"""What the index holds, one type a table. All text is plain words, and masked if it is a note's."""

from typing import Literal, NamedTuple

EntryType = Literal["line", "summary", "verified", "text", "page", "learned", "captured", "note"]


class SearchEntry(NamedTuple):
    """Something that a search can find."""

    type: EntryType
    text: str
    page: str = ""
    """Empty for a learned fact, and for an excerpt of a note."""
    row: int = 0
    kind: str = ""
    names: str = ""
    """The page's names, by which its entries are also found."""
    date: str = ""
    title: str = ""
    source: str = ""
    hash: str = ""

    @property
    def address(self) -> str:
        """What `why` takes."""
        return f"{self.page}:{self.row}" if self.page else ""

    @property
    def place(self) -> str:
        return self.address or {"learned": "learned fact", "captured": "captured"}.get(self.type, "in a note")

    def shown(self) -> dict[str, object]:
        fields = {"type": self.type, "page": self.page, "line": self.row, "kind": self.kind}
        fields |= {"date": self.date, "title": self.title, "text": self.text, "source": self.source}
        return {key: value or None for key, value in fields.items()}


class Excerpt(NamedTuple):
    """A few sentences of a note, in their own table so that nothing about pages can come upon them."""

    text: str
    names: str
    """The headings and bullets above it."""
    title: str
    date: str
    source: str

    def entry(self) -> SearchEntry:
        text = f"{self.names.rpartition(' › ')[2].rstrip(':：')}: {self.text}" if self.names else self.text
        return SearchEntry("note", text, date=self.date, title=self.title, source=self.source)


class Label(NamedTuple):
    """An attribute of a page or of a note's file, or with no `key` a tag. Both are case-folded."""

    owner: str
    key: str
    value: str


class Member(NamedTuple):
    """A path by which lines cite a source."""

    path: str
    archived: bool
    edited: bool


class Yield(NamedTuple):
    """What the fold of one note gave."""

    source: str
    unit: str
    date: str
    title: str
    event: str
    words: int
    proposed: int
    dropped: int
    withheld: int
    retracted: bool
    hashes: str
    """Of its lines, with spaces between."""
    warning: str


class Attendee(NamedTuple):
    source: str
    date: str
    title: str
    series: str
    size: int
    """How many were there."""
    name: str
    handle: str
    organisation: str
    role: str


class Link(NamedTuple):
    """A link or a place that a note's data gives, or with `line` the positions of a link in that line."""

    type: str
    text: str
    date: str
    title: str
    source: str
    line: str = ""


class Commitment(NamedTuple):
    """A sentence of a note that sets a task, ticks one, or reports something done."""

    key: str
    says: str
    text: str
    gists: str
    """One a row."""
    owners: str
    """As the note names them, with tabs between."""
    are_sure: bool
    """False if the owners count only where the wiki knows them."""
    otherwise: str
    """Whose it is if they do not."""
    counterpart: str
    due: str
    source: str
    date: str
    title: str
    series: str
    lines: str
    """Hashes of the lines that rest on it, with spaces between."""
    told: str
    """The hash of a model's line that says the same."""
    closes: str
    """The key of a task that a model found it to report done. Unless `are_sure`, that is a hint."""
    changes: str
    """The gist of what a report moves to `due`, or with no `due` calls off."""


class Statement(NamedTuple):
    """A sentence of a line that can go out of date, or outdate another. Lists have spaces between."""

    page: str
    row: int
    kind: str
    date: str
    source: str
    text: str
    terms: str
    """What it is about."""
    around: str
    """What the rest of its line, and its page's name, are about."""
    names: str
    """Its label, proper names and numbers, which tell one thing from another of its sort."""
    new_values: str
    """`d:03-15` is a day, `d:03-` a month, `q:Q2` a quarter and `n:1200:unit` an amount."""
    old_values: str
    """Those that it says no longer hold."""
    acts: str
    """Of `moves`, `stops`, `switches`, `resumes`, `decides`, `plans`; `refuses:` or `did:` a verb;
    `redates:`, `ends:`, `replaces:` or `takes_over:` a thing; and `job:` or `new_job:` a name."""


class Proof(NamedTuple):
    """What the evidence says of a line from a model's fold, by hashes."""

    line: str
    date: str
    passage: str
    supersedes: str
    """With tabs between."""


Row = Proof | Commitment | SearchEntry | Excerpt | Statement | Label | Member | Yield | Attendee | Link
TABLES: dict[type[Row], str] = {
    SearchEntry: "entries",
    Excerpt: "excerpts",
    Statement: "statements",
    Label: "labels",
    Member: "members",
    Yield: "yields",
    Attendee: "attendees",
    Link: "links",
    Commitment: "commitments",
    Proof: "proofs",
}
