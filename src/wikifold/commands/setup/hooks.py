"""Installs the hooks and the merge driver in one clone. Nothing here is committed."""

import re
import shlex
import sys
from pathlib import Path

from wikifold.config import Config
from wikifold.errors import SetupError
from wikifold.git.repository import Repository
from wikifold.wiki import layout
from wikifold.wiki.shipped import shipped_text
from wikifold.workspace.workspace import Workspace

HOOKS = ("pre-commit", "post-commit", "post-merge")
_SHARED = "wikifold.sh"
_MARK = "# Installed by wikifold"
_EARLIER = ".before-wikifold"
_DRIVER = "merge=wikifold"


def install(workspace: Workspace) -> Path:
    """A hook that is already there is kept, and runs first."""
    repository = workspace.repository
    folder = repository.git_path("hooks")
    folder.mkdir(parents=True, exist_ok=True)
    _leave_pre_commit_framework(folder)
    foreign = [folder / name for name in HOOKS if _is_foreign(folder / name)]
    for hook in foreign:
        if (kept := hook.with_name(hook.name + _EARLIER)).exists() and kept.read_bytes() != hook.read_bytes():
            fix = "join the two into that file and remove this one"
            raise SetupError(f"{kept.name} is already there", fix, path=str(hook))
    for hook in foreign:
        hook.replace(hook.with_name(hook.name + _EARLIER))
    python = shlex.quote(Path(sys.executable).as_posix())
    for name in (_SHARED, *HOOKS):
        text = shipped_text(f"hooks/{name}").replace("@PYTHON@", python)
        (folder / name).unlink(missing_ok=True)  # A shell that is running it keeps the old file.
        (folder / name).write_bytes(text.replace("@FOLDERS@", _folder_settings(workspace.config)).encode())
        (folder / name).chmod(0o755)
    # Exit 0 and 3 are the driver's own answers. Anything else means that the tool is gone or broken.
    driver = (
        f"{python} -P -m wikifold merge-file %O %A %B %P; "
        "case $? in 0) ;; 3) exit 1;; *) git merge-file %A %O %B;; esac"
    )
    repository.run("config", "--local", "merge.wikifold.name", "wikifold pages, log, events and evidence")
    repository.run("config", "--local", "merge.wikifold.driver", driver)
    patterns = (layout.LOG, f"{layout.EVENTS}/**", f"{layout.EVIDENCE}/**")
    pages = (
        f"{folder}/**/*.md" for folder in (*workspace.config.inbox, *layout.page_folders(workspace.config))
    )
    _set_attributes(
        repository, [f'"/{workspace.prefix}{pattern}" {_DRIVER}' for pattern in (*patterns, *pages)]
    )
    return folder


def follow_folders(workspace: Workspace) -> None:
    """The hooks and the merge driver know the folders by name, so they are rewritten when those change."""
    config, shared = workspace.config, workspace.repository.git_path("hooks") / _SHARED
    is_moved = config.inbox != Config.inbox or any(kind.adopted for kind in config.kinds)
    if is_moved and shared.is_file() and _folder_settings(config).encode() not in shared.read_bytes():
        install(workspace)


def learn_background(workspace: Workspace) -> None:
    """Older hooks do not tell a background fold that a commit is under way, which would then fail."""
    shared = workspace.repository.git_path("hooks") / _SHARED
    if shared.is_file() and b"uses_background" not in shared.read_bytes():
        install(workspace)


def uninstall(repository: Repository) -> Path:
    folder = repository.git_path("hooks")
    _leave_pre_commit_framework(folder)
    for name in (*HOOKS, _SHARED):
        _remove(folder / name, folder / (name + _EARLIER))
    repository.attempt("config", "--local", "--remove-section", "merge.wikifold")
    _set_attributes(repository, [])
    return folder


def installed(repository: Repository) -> bool:
    hook = repository.git_path("hooks") / "post-commit"
    return "merge.wikifold.driver" in repository.config and hook.exists() and not _is_foreign(hook)


def left_unencrypted(workspace: Workspace) -> list[str]:
    """Where an encrypted page's lines would be repeated in the clear."""
    samples = {
        f"{folder}/": f"{folder}/a.md" for folder in (layout.QUEUE, layout.DECISIONS, layout.PROCESSED)
    }
    samples |= {layout.LOG: layout.LOG, f"{layout.EVIDENCE}/": f"{layout.EVIDENCE}/a.json"}
    encrypts = workspace.repository.filters.encrypts
    if not encrypts(f"{workspace.prefix}{folder}/a.md" for folder in layout.page_folders(workspace.config)):
        return []
    return [place for place, sample in samples.items() if not encrypts([workspace.prefix + sample])]


def is_shared(folder: Path, repository: Repository) -> bool:
    """Whether `core.hooksPath` puts the hooks among the files that get committed."""
    ours = folder.resolve() / _SHARED
    in_tree = ours.is_relative_to(repository.root) and ".git" not in ours.parts
    return in_tree and repository.attempt("check-ignore", "--quiet", str(ours)).status == 1


def _folder_settings(config: Config) -> str:
    """Shell variables that hold patterns for `grep -E`."""

    def any_of(*folders: str) -> str:
        return shlex.quote("|".join(re.sub(r"[.(){+^$]", r"\\\g<0>", folder) for folder in folders))

    return f"inboxes={any_of(*config.inbox)}\nfolders={any_of(layout.EVENTS, *layout.page_folders(config))}"


def _leave_pre_commit_framework(folder: Path) -> None:
    """`pre-commit install` renames our hook and calls it. That copy would loop, or outlive wikifold.sh."""
    for name in HOOKS:
        if (renamed := folder / f"{name}.legacy").exists():
            _remove(renamed, folder / (name + _EARLIER))


def _remove(hook: Path, earlier: Path) -> None:
    if not _is_foreign(hook):
        hook.unlink(missing_ok=True)
        if earlier.exists():
            earlier.replace(hook)


def _is_foreign(hook: Path) -> bool:
    return hook.exists() and _MARK.encode() not in hook.read_bytes()


def _set_attributes(repository: Repository, rows: list[str]) -> None:
    path = repository.git_path("info/attributes")
    written = path.read_text("utf-8").splitlines() if path.exists() else []
    kept = [row for row in written if not row.endswith(_DRIVER)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{row}\n" for row in kept + rows).encode())
