"""Creates what a wiki lacks, and overwrites nothing."""

from collections.abc import Sequence
from pathlib import Path

from wikifold.config import CONFIG_FILE, THEMES
from wikifold.errors import SetupError
from wikifold.git.repository import Repository
from wikifold.names import slugify
from wikifold.text.encoding import decode
from wikifold.text.frontmatter import scalar
from wikifold.wiki import layout
from wikifold.wiki.index import with_row
from wikifold.wiki.pages import new_page, template
from wikifold.wiki.shipped import shipped_text
from wikifold.workspace.workspace import Workspace

WORKFLOW = ".github/workflows/wikifold.yml"


def init(directory: Path, themes: Sequence[str] = (), *, action: bool = False) -> tuple[Workspace, list[str]]:
    """The wiki, and the files written, relative to the repository. They are staged for the next commit."""
    workspace = _workspace(directory)
    repository, config = workspace.repository, workspace.config
    files = workspace.preview(workspace.uncommitted("templates")).files
    folders = (layout.INBOX, *(kind.folder for kind in config.kinds), layout.PROCESSED)
    wanted = {
        layout.THEME_INDEX: template("_theme-index.md", files),
        layout.LOG: template("_log.md", files),
        layout.QUEUE_KEEP: "",
    }
    wanted |= {
        f"{folder}/.gitkeep": ""
        for folder in folders
        if folder != THEMES and not any((workspace.root / folder).glob("*"))
    }
    titles = {slugify(title): " ".join(title.split()) for title in themes if title.strip()}
    for slug, title in titles.items():
        wanted[f"{THEMES}/{slug}.md"] = new_page(config.kind(THEMES), files, title, {}, {"slug": slug})
    wanted = {workspace.prefix + path: text for path, text in wanted.items()}
    wanted[CONFIG_FILE] = _config_text(workspace, action=action)
    if action:
        wanted[WORKFLOW] = shipped_text("templates/workflow.yml").replace(
            "{{branch}}", _default_branch(workspace)
        )

    index = workspace.prefix + layout.THEME_INDEX
    # A file that holds someone's unstaged edits is theirs to stage.
    unstaged = repository.records("diff", "--name-only", "-z", "--", index, CONFIG_FILE)
    written = [path for path, text in wanted.items() if _create(repository, path, text)]
    if _list_themes(repository.root / index, titles) and index not in written:
        written.append(index)
    if action and CONFIG_FILE not in written and not config.branch:
        _limit_to_default_branch(workspace)
        written.append(CONFIG_FILE)
    repository.attempt("--literal-pathspecs", "add", "--", *(p for p in written if p not in unstaged))
    return workspace, written


def _workspace(directory: Path) -> Workspace:
    """Run in a subfolder of a repository that has no wiki yet, `init` puts the wiki there."""
    try:
        repository = Repository(directory)
    except SetupError:
        repository = Repository.create(directory)
    workspace = Workspace.open(directory)
    subfolder = directory.resolve().relative_to(repository.root).as_posix()
    placed = (repository.root / CONFIG_FILE).exists() or (workspace.root / layout.THEME_INDEX).exists()
    return workspace if placed or workspace.config.wiki else Workspace.open(directory, wiki=subfolder)


def _config_text(workspace: Workspace, *, action: bool) -> str:
    chosen = {"wiki": workspace.prefix.rstrip("/"), "branch": _default_branch(workspace) if action else ""}
    rows = shipped_text("templates/wikifold.yml").splitlines()
    for key, value in chosen.items():
        rows = [f"{key}: {scalar(value)}" if value and row.startswith(f"# {key}:") else row for row in rows]
    return "\n".join(rows) + "\n"


def _default_branch(workspace: Workspace) -> str:
    remote = f"refs/remotes/{workspace.config.remote}/"
    default = workspace.repository.answer("symbolic-ref", "--quiet", f"{remote}HEAD") or ""
    return workspace.config.branch or default.removeprefix(remote) or workspace.branch or "main"


def _limit_to_default_branch(workspace: Workspace) -> None:
    """On a forge, folds on two branches would conflict in the log."""
    path = workspace.repository.root / CONFIG_FILE
    decoded = decode(path.read_bytes(), CONFIG_FILE)
    row = f"{decoded.newline}branch: {scalar(_default_branch(workspace))}{decoded.newline}"
    path.write_bytes(decoded.encode(decoded.text + row))


def _create(repository: Repository, path: str, text: str) -> bool:
    """With the line endings that git would give it, or `core.safecrlf` refuses to add it."""
    file, data = repository.root / path, text.encode()
    if file.exists() or file.is_symlink():
        return False
    repository.filters.require(path, "clean")
    if repository.filters.wants_crlf(path):
        data = repository.filters.checked_out(path, repository.store(path, data))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return True


def _list_themes(index: Path, titles: dict[str, str]) -> bool:
    decoded = decode(index.read_bytes(), layout.THEME_INDEX)
    text = decoded.text
    for slug, title in titles.items():
        text = with_row(text, slug, title)
    if text != decoded.text:
        index.write_bytes(decoded.encode(text))
    return text != decoded.text
