"""Creates what a wiki lacks, and overwrites nothing."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from pathlib import Path

from wikifold.commands.setup import hooks
from wikifold.commands.setup.adopt import Adoption, adopt, link_style
from wikifold.commands.setup.settings_file import with_settings
from wikifold.config import CONFIG_FILE, THEMES
from wikifold.errors import SetupError
from wikifold.frozen import frozen
from wikifold.git.repository import Repository
from wikifold.text.encoding import decode
from wikifold.text.plain import counted
from wikifold.wiki import layout
from wikifold.wiki.earlier import EarlierNotes
from wikifold.wiki.index import slug_key, with_row
from wikifold.wiki.pages import new_page, read_page, template
from wikifold.wiki.shipped import shipped_text
from wikifold.workspace.inbox import sources_among
from wikifold.workspace.workspace import Workspace

WORKFLOW = ".github/workflows/wikifold.yml"


@frozen
class InitOptions:
    themes: Sequence[str] = ()
    """Titles to start."""
    folders: Mapping[str, str] = field(default_factory=dict)
    inboxes: Sequence[str] = ()
    action: bool = False
    action_ref: str = ""


def init(directory: Path, options: InitOptions) -> tuple[Workspace, list[str], list[str]]:
    """The wiki, the files written and staged, relative to the repository, and what was found."""
    workspace = _workspace(directory)
    repository, prefix = workspace.repository, workspace.prefix
    is_new = not (workspace.root / layout.theme_index(workspace.config)).exists()
    adoption = adopt(workspace, options.folders, options.inboxes, is_new=is_new)
    settings = _settings(workspace, adoption, options, is_new=is_new)
    index = layout.theme_index(adoption.config)
    titles = _new_themes(adoption, options.themes)
    wanted = {prefix + path: text for path, text in _wiki_files(workspace, adoption, titles).items()}
    wanted[CONFIG_FILE] = shipped_text("templates/wikifold.yml")
    changes: dict[str, Callable[[str], str]] = {
        prefix + index: lambda text: _with_themes(text, titles),
        CONFIG_FILE: lambda text: with_settings(text, settings),
    }
    if earlier := _earlier_notes(workspace, adoption):
        wanted[prefix + layout.EARLIER] = ""
        changes[prefix + layout.EARLIER] = lambda text: EarlierNotes(text.encode()).with_files(earlier)
    if options.action:
        wanted[WORKFLOW] = _workflow(_default_branch(workspace), options.action_ref)

    # A file that holds someone's unstaged edits is theirs to stage.
    unstaged = repository.records("diff", "--name-only", "-z", "--", *changes)
    written = [path for path, text in wanted.items() if _put(repository, path, text, changes.get(path))]
    repository.attempt("--literal-pathspecs", "add", "--", *(p for p in written if p not in unstaged))
    workspace = workspace.reopened()
    if hooks.installed(repository):
        hooks.follow_folders(workspace)
    return workspace, written, adoption.remarks


def _workspace(directory: Path) -> Workspace:
    """Run in a subfolder of a repository that has no wiki yet, `init` puts the wiki there."""
    try:
        repository = Repository(directory)
    except SetupError:
        repository = Repository.create(directory)
    workspace = Workspace.open(directory)
    subfolder = directory.resolve().relative_to(repository.root).as_posix()
    index = workspace.root / layout.theme_index(workspace.config)
    placed = (repository.root / CONFIG_FILE).exists() or index.exists()
    return workspace if placed or workspace.config.wiki else Workspace.open(directory, wiki=subfolder)


def _settings(
    workspace: Workspace, adoption: Adoption, options: InitOptions, *, is_new: bool
) -> dict[str, object]:
    settings, has_file = dict(adoption.settings), (workspace.repository.root / CONFIG_FILE).exists()
    if workspace.prefix and not has_file:
        settings["wiki"] = workspace.prefix.rstrip("/")
    if is_new and not has_file:
        settings |= {"links": link_style(workspace), "background": True}
        if settings["links"] == "wikilinks":
            adoption.remarks.append("This is an Obsidian vault, so lines will have [[wikilinks]].")
    # On a forge, folds on two branches would conflict in the log.
    if options.action and not (has_file and workspace.config.branch):
        settings["branch"] = _default_branch(workspace)
    return settings


def _wiki_files(workspace: Workspace, adoption: Adoption, titles: Mapping[str, str]) -> dict[str, str]:
    config, themes = adoption.config, adoption.config.kind(THEMES)
    files = workspace.preview(workspace.uncommitted("templates")).files
    index = template("_theme-index.md", files)
    paths = dict.fromkeys(adoption.survey.pages(themes.folder))
    for path in paths:
        page = read_page(path, workspace.working_copy(path) or b"", themes)
        if page.has_log or not (themes.adopted and layout.is_material(path, paths)):
            index = with_row(index, page.slug, page.name, status="active" if page.active else "closed")
    wanted = {layout.index_path(themes): index, layout.LOG: template("_log.md", files), layout.QUEUE_KEEP: ""}
    for folder in (*config.inbox, *(kind.folder for kind in config.kinds), layout.PROCESSED):
        if folder != themes.folder and not any((workspace.root / folder).glob("*")):
            wanted[f"{folder}/.gitkeep"] = layout.KEEP_CONTENT.decode()
    for path, title in titles.items():
        wanted[path] = new_page(themes, files, title, {}, {"slug": layout.slug_of(path)})
    return wanted


def _new_themes(adoption: Adoption, titles: Sequence[str]) -> dict[str, str]:
    """Each title by its page, which may be there already under another spelling."""
    config = adoption.config
    known = {
        slug_key(layout.slug_of(page)): page for page in adoption.survey.pages(config.kind(THEMES).folder)
    }
    paths = {layout.new_page_path(title, THEMES, config): title for title in titles if title.strip()}
    return {
        known.setdefault(slug_key(layout.slug_of(path)), path): " ".join(title.split())
        for path, title in paths.items()
    }


def _with_themes(index: str, titles: Mapping[str, str]) -> str:
    for path, title in titles.items():
        index = with_row(index, layout.slug_of(path), title)
    return index


def _earlier_notes(workspace: Workspace, adoption: Adoption) -> dict[str, str]:
    """The blob id of each file in a folder that becomes an inbox now."""
    blobs: dict[str, str] = {}
    for folder in (folder for folder in adoption.config.inbox if folder not in workspace.config.inbox):
        present = workspace.preview(workspace.uncommitted(folder)).files.listing(folder)
        sources = sources_among(present, adoption.config)
        blobs |= {file: present[file] for files in sources.values() for file in files}
        adoption.remarks.append(f"New notes in {folder}/ will fold where they lie.")
        if sources:
            notes = counted(len(sources), "note")
            adoption.remarks.append(
                f"The {notes} already there will wait until you run `wikifold fold --all`."
            )
    return blobs


def _workflow(branch: str, ref: str) -> str:
    text = shipped_text("templates/workflow.yml").replace("{{branch}}", branch)
    if not ref:
        return text
    text = re.sub(r"# Two things to do once:\n# 1\..*\n#  .*\n# 2\. On", "# One thing to do once: on", text)
    return text.replace("OWNER/wikifold@COMMIT # SET THIS", ref)


def _default_branch(workspace: Workspace) -> str:
    remote = f"refs/remotes/{workspace.config.remote}/"
    default = workspace.repository.answer("symbolic-ref", "--quiet", f"{remote}HEAD") or ""
    return workspace.config.branch or default.removeprefix(remote) or workspace.branch or "main"


def _put(repository: Repository, path: str, text: str, change: Callable[[str], str] | None) -> bool:
    """Creates a file that is missing, and makes the `change` in either case. False if nothing was written."""
    file = repository.root / path
    if file.exists() or file.is_symlink():
        if change is None:
            return False
        old = decode(file.read_bytes(), path)
        changed = change(old.text)
        if changed != old.text:
            file.write_bytes(old.encode(changed))
        return changed != old.text
    data = (change(text) if change else text).encode()
    repository.filters.require(path, "clean")
    # With the line endings that git would give it, or `core.safecrlf` refuses to add it.
    if repository.filters.wants_crlf(path):
        data = repository.filters.checked_out(path, repository.store(path, data))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return True
