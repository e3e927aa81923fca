"""A wiki on one branch, and the only way to change it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from wikifold.config import CONFIG_FILE, Config
from wikifold.config.load import load_config
from wikifold.errors import NoteError, SetupError, WikifoldError
from wikifold.git import history
from wikifold.git.activity import is_busy
from wikifold.git.checkout import Checkout, unfinished_error
from wikifold.git.commits import Change, Content, changes, make_commit
from wikifold.git.lock import run_lock
from wikifold.git.repository import Repository
from wikifold.git.runner import GitError
from wikifold.git.snapshot import Snapshot
from wikifold.notes.grouping import SIDECAR
from wikifold.plan.gate import check_plan
from wikifold.plan.model import Plan
from wikifold.wiki import layout
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.events import BRANCH_PREFIX


class MergeConflictError(WikifoldError):
    """Both sides changed the same lines."""


class Workspace:
    def __init__(self, repository: Repository, config: Config, ref: str | None) -> None:
        self.repository, self.config, self.ref = repository, config, ref
        self.dry_run = False
        self.gives_way = False
        """Whether to write nothing while a person's commit is under way."""
        self._flags: Mapping[str, object] = {}
        self.prefix = _wiki_prefix(repository, config)
        self.files = Snapshot(repository, repository.resolve(ref or "HEAD"), self.prefix)
        self._checkout = Checkout(repository, self.merge_file)

    @classmethod
    def open(cls, directory: Path, **flags: object) -> "Workspace":
        """`flags` are settings given on the command line."""
        return cls.of(Repository(directory), **flags)

    @classmethod
    def of(cls, repository: Repository, **flags: object) -> "Workspace":
        config = load_config(repository.root, repository.config, os.environ, flags)
        workspace = cls(repository, config, repository.head_ref())
        workspace._flags = flags
        return workspace

    def reopened(self) -> "Workspace":
        """With the settings read again, as a fetched commit may have changed them."""
        self.repository.filters.forget()
        workspace = self.of(self.repository, **self._flags)
        workspace.gives_way = self.gives_way
        return workspace

    @property
    def root(self) -> Path:
        """The wiki's folder in the working tree."""
        return self.repository.root / self.prefix

    @property
    def tip(self) -> str:
        if self.files.commit is None:
            fix = "run `wikifold init` and commit what it creates"
            raise SetupError("this branch has no commits yet", fix)
        return self.files.commit

    @property
    def branch(self) -> str:
        return (self.ref or "").removeprefix("refs/heads/")

    def preview(self, uncommitted: Mapping[str, bytes | None] | None = None) -> "Workspace":
        """A copy whose commits happen in memory only."""
        copy = Workspace(self.repository, self.config, self.ref)
        copy.dry_run, copy.files = True, self.files.changed(uncommitted or {})
        return copy

    def uncommitted(self, *folders: str) -> dict[str, bytes | None]:
        """The working copy of each file under these folders, or any, that differs from the last commit."""
        places = [self.prefix + folder for folder in folders or [""]]
        paths = (path[len(self.prefix) :] for path in history.uncommitted(self.repository, places))
        return {path: self.working_copy(path) for path in paths}

    def changes(self, old: str, new: str = "") -> list[Change]:
        """The wiki's own, by its paths, up to `new` or the tip. Empty if Git does not know `old`."""
        start, end = self.repository.resolve(old), new or self.tip
        found = changes(self.repository, start, end) if start and start != end else []
        return [c._replace(path=c.path[len(self.prefix) :]) for c in found if c.path.startswith(self.prefix)]

    def wiki_path(self, written: str, directory: Path) -> str:
        """A path as typed in `directory`, made relative to the wiki."""
        for start in (directory, self.root):
            place = Path(os.path.normpath(start.resolve() / written))
            if place.is_relative_to(self.root) and (place.exists() or start == self.root):
                return place.relative_to(self.root).as_posix()
        fix = f"move it into {self.prefix}{self.config.inbox[0]}/"
        raise SetupError("not inside the wiki", fix, path=written)

    def obstacle(self) -> str | None:
        """Why nothing may be committed here now."""
        if operation := self.repository.operation():
            return f"{operation} is in progress"
        if self.ref is None:
            return "no branch is checked out"
        if self.branch.startswith(BRANCH_PREFIX):
            return "a review branch is checked out"
        if self.config.branch and self.branch != self.config.branch:
            return f"{CONFIG_FILE} limits folding to the branch {self.config.branch}"
        return None

    def require_layout(self) -> None:
        index = layout.theme_index(self.config)
        if self.files.read(index) is None:
            if (self.root / index).exists():
                fix = 'run `git add -A && git commit -m "Start wikifold"`'
                raise SetupError("the wiki is not committed yet", fix, path=self.prefix + index)
            fix = "run `wikifold init` and commit"
            raise SetupError("the theme index is missing", fix, path=self.prefix + index)
        for stray in {".wikifold.yaml", self.prefix + CONFIG_FILE} - {CONFIG_FILE}:
            if (self.repository.root / stray).exists():  # Its confidential terms would go unheeded.
                fix = f"move its settings to {CONFIG_FILE} at the top of the repository"
                raise SetupError("settings are not read from here", fix, path=stray)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Wait for other runs, then finish whatever a killed one left undone."""
        if self.dry_run:
            yield
            return
        with run_lock(self.repository):
            if obstacle := self.obstacle():
                raise SetupError(obstacle, "finish that or switch branch first; --dry-run works anywhere")
            self.refresh()
            self._recover()
            yield

    def refresh(self) -> None:
        tip = self.repository.resolve(self.ref or "HEAD")
        if tip != self.files.commit:
            self.repository.filters.forget()
        self._at(tip)

    def commit(self, plan: Plan, catalog: Catalog | None = None, settings: bytes | None = None) -> str | None:
        """Check a plan and make it one commit. None if it changes nothing or this is a preview.

        A `catalog` spares the links from loading one. `settings` is a new config file to commit with it.
        """
        if not (plan.writes or settings):
            return None
        if self.config.links != "none":
            from wikifold.workspace.linking import with_links

            plan = with_links(plan, self.files, self.config, catalog)
        check_plan(plan, self.files, self.config)
        self._keep_encrypted(plan)
        if self.dry_run:
            self.files = self.files.changed(plan.writes)
            return None
        writes = {self.prefix + path: data for path, data in plan.writes.items()}
        writes |= {CONFIG_FILE: settings} if settings else {}
        commit = make_commit(self.repository, [self.tip], writes, plan.message, plan.action, plan.when)
        self.move_to(commit, plan.action)
        return commit

    def move_to(self, commit: str, reason: str) -> None:
        assert self.ref is not None and not self.dry_run
        self._require_undisturbed()
        self._checkout.move(self.ref, self.tip, commit, reason, self._require_undisturbed)
        self._at(commit)

    def merged(self, base: str, ours: str, theirs: str) -> dict[str, Content]:
        """What to write on `ours` to bring in the changes from `base` to `theirs`."""
        mine = {change.path: change.new for change in changes(self.repository, base, ours)}
        brought = changes(self.repository, base, theirs)
        writes: dict[str, Content] = {path: new for path, _, new in brought if path not in mine}
        added = {path: new for path, new in (mine | {c.path: c.new for c in brought}).items() if new}
        kept_as = {found[0]: path for path in added if (found := layout.before_merge(path))}
        for path, old, new in brought:
            if mine.get(path, new) == new:
                continue
            sides, target = [mine[path], new], path
            if None in sides and path in kept_as:  # One side merged the page into another.
                target = kept_as[path]
                sides = [side or added[target] for side in sides]
                writes |= {path: None} if mine[path] else {}
            was, kept, other = (self.repository.content(path, e.blob) if e else None for e in (old, *sides))
            data = self._merge_versions(path, was, kept, other)
            if data != kept or target in writes:
                writes[target] = data
        return writes

    def merge_file(self, path: str, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        """`path` is relative to the repository."""
        if not path.startswith(self.prefix):
            return self.repository.merge_text(base, ours, theirs)
        from wikifold.wiki.merge import Merger

        page, _ = layout.before_merge(path) or (path, "")
        merger = Merger(self.config, self.repository.merge_text)
        return merger.merge(page[len(self.prefix) :], base, ours, theirs)

    def _merge_versions(
        self, path: str, base: bytes | None, ours: bytes | None, theirs: bytes | None
    ) -> bytes | None:
        if ours is None or theirs is None:
            if path.startswith(f"{self.prefix}{layout.QUEUE}/"):
                return ours or theirs  # Settling joins it with its processed twin.
        elif (data := self.merge_file(path, base or b"", ours, theirs)) is not None:
            return data
        fix = "merge with git and resolve the conflict"
        raise MergeConflictError("changed on both sides", fix, path=path)

    def _keep_encrypted(self, plan: Plan) -> None:
        """A sidecar holds the whole text of the file beside it."""
        encrypts = self.repository.filters.encrypts
        for path, data in plan.writes.items():
            sidecar = self.prefix + path
            if data and encrypts([sidecar.removesuffix(SIDECAR)]) and not encrypts([sidecar]):
                fix = f"give `*{SIDECAR}` the same filter in .gitattributes"
                raise NoteError("it would hold the text of an encrypted file unencrypted", fix, path=path)

    def _require_undisturbed(self) -> None:
        """A run can take minutes, and nothing keeps its user from using git meanwhile."""
        repository = self.repository
        if (
            repository.head_ref() != self.ref
            or repository.resolve("HEAD") != self.tip
            or repository.operation()
            or (self.gives_way and is_busy(repository))
        ):
            fix = "nothing is lost; finish what you were doing, then run the command again"
            raise GitError("git was used to commit, merge or switch branch during this run", fix)

    def _recover(self) -> None:
        unfinished = self._checkout.unfinished()
        if unfinished is None:
            return
        old, new = unfinished
        if self.repository.is_ancestor(new, self.tip):
            # Someone may have committed past the pre-commit hook, from files that lacked the fold.
            committed = {change.path for change in changes(self.repository, new, self.tip)}
            self._checkout.finish(old, new, skipped=committed)
            self._restore(old, new)
        self._checkout.forget()

    def _restore(self, old: str, new: str) -> None:
        """Commit again whatever later commits have undone of the change from `old` to `new`."""
        try:
            if undone := self.merged(old, self.tip, new):
                message = "Restore an interrupted fold"
                self.move_to(make_commit(self.repository, [self.tip], undone, message, "restore"), "restore")
        except MergeConflictError as error:
            raise unfinished_error(error.path, new, "`git commit --no-verify`, then ") from error

    def _at(self, commit: str | None) -> None:
        if commit != self.files.commit:
            self.files = Snapshot(self.repository, commit, self.prefix)

    def working_copy(self, path: str) -> bytes | None:
        from wikifold.notes.limits import MAX_FILE_BYTES

        file = self.root / path
        if file.is_symlink() or not file.is_file():
            return None
        with file.open("rb") as stream:  # One byte past the limit is enough to refuse it.
            return stream.read(min(file.stat().st_size, MAX_FILE_BYTES + 1))


def _wiki_prefix(repository: Repository, config: Config) -> str:
    """With no setting, a wiki is found by its theme index, in whichever one folder has it."""
    if config.wiki:
        return f"{config.wiki}/"
    index = layout.theme_index(config)
    if (repository.root / index).exists():
        return ""
    listed = repository.run("ls-files", "-z", "--", f"*/{index}").decode(errors="replace").split("\0")[:-1]
    found = [path.removesuffix(index) for path in listed]
    return found[0] if len(found) == 1 and not (repository.root / config.inbox[0]).exists() else ""
