"""Links to a repository's pages on the web."""

from typing import NamedTuple
from urllib.parse import quote


class WebPages(NamedTuple):
    root: str
    """The repository's own page. The others are patterns below it."""
    compare: str
    file: str
    as_source: str
    """Rendered Markdown has no line anchors."""
    edit: str

    def compare_url(self, base: str, branch: str) -> str:
        return f"{self.root}/{self.compare.format(base=quote(base), branch=quote(branch))}"

    def file_url(self, commit: str, path: str, lines: tuple[int, int] | None = None) -> str:
        url = f"{self.root}/{self.file.format(commit=commit, path=quote(path))}"
        if lines is None:
            return url
        first, last = lines
        return f"{url}?{self.as_source}#L{first}" + (f"-L{last}" if last > first else "")

    def edit_url(self, branch: str, path: str) -> str:
        return f"{self.root}/{self.edit.format(branch=quote(branch), path=quote(path))}"
