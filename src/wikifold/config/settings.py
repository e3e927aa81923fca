"""Every setting and its default. `docs/configuration.md` explains them."""

from dataclasses import field

from wikifold.config.kinds import DEFAULT_KINDS, Kind
from wikifold.frozen import frozen

CONFIG_FILE = ".wikifold.yml"
CONFIG_VERSION = 2
"""In 1, the folders were fixed and lines had no links."""


@frozen
class Config:
    wiki: str = ""
    inbox: tuple[str, ...] = ("inbox",)
    """The folders that hold notes. A captured note goes to the first."""
    links: str = "none"
    """`markdown`, `wikilinks` or `none`."""
    page_names: str = "slugs"
    """`slugs` for `jane-doe.md`, `names` for `Jane Doe.md`."""
    scope: str = "personal"
    target: str = "research"
    kinds: tuple[Kind, ...] = DEFAULT_KINDS

    self_names: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    confidential_terms: tuple[str, ...] = ()
    public_amounts: bool = False
    """Whether `claims` shows the sums of money in a published source."""
    date_order: str = ""
    """`dmy`, `mdy`, or empty to ask when a date could be either."""
    roster_limit: int = 8
    match_limit: int = 3
    new_pages: str = "any"
    """`recurring` proposes no page for a name in passing until a second note has it."""
    lines_per_page: int = 15
    """The most lines that one note gives one page."""
    home: str = ""
    """The page for matters that have no other, when the note names no organisation or group."""
    max_notes: int = 50

    model: str = "builtin"
    check_model: str = ""
    """The model that checks the lines; empty is `model`."""
    model_size: str = ""
    """`small`, `large`, or empty to judge by the model's context."""
    language: str = ""
    """The language in which a large model writes; empty is each note's own."""
    api_base: str = ""
    """From the environment or git config only: a pulled commit must not redirect a key."""
    api_key: str = field(default="", repr=False)
    timeout: float = 300.0
    retries: int = 2
    concurrency: int = 12
    context_tokens: int = 0
    """The model's context size; 0 asks litellm."""
    budget: float = 0.0
    """Most dollars one run may spend; 0 is no limit."""
    local_models: bool = False

    fold_in: str = "anywhere"
    """`ci` leaves all folding to CI."""
    background: bool = False
    """Whether a commit leaves a fold that calls a model to run by itself."""
    branch: str = ""
    """The only branch to fold on; empty is any."""
    push: bool = False
    remote: str = "origin"
    max_pull_requests: int = 10
    """Reviews that have an open pull request at one time."""
    labels: tuple[str, ...] = ("wikifold",)
    reviewers: tuple[str, ...] = ()

    def kind(self, name: str) -> Kind:
        return next(kind for kind in self.kinds if kind.name == name)
