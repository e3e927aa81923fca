"""Works out the settings with which wikifold fits into the files that are already there."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from wikifold.config import CONFIG_FILE, PEOPLE, Config
from wikifold.config.folders import folder_path, require_apart
from wikifold.config.load import with_folders
from wikifold.errors import SetupError
from wikifold.language.vocabulary import phrase_set
from wikifold.names import split_affiliation
from wikifold.text.plain import counted
from wikifold.wiki import layout
from wikifold.wiki.pages import read_page
from wikifold.wiki.survey import KINDS, Survey
from wikifold.workspace.workspace import Workspace

_LEAST_STAFF = 4


@dataclass
class Adoption:
    config: Config
    survey: Survey
    settings: dict[str, object] = field(default_factory=dict)
    """What the config file must gain."""
    remarks: list[str] = field(default_factory=list)


def survey_of(workspace: Workspace) -> Survey:
    """Of the working tree, without what git ignores. Names are spelled as git has them."""
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", workspace.prefix or ".")
    paths = {path.removeprefix(workspace.prefix) for path in workspace.repository.records(*listing)}
    files = [path for path in paths if (workspace.root / path).is_file()]
    return Survey((*files, *_empty_folders(workspace.root, files)), workspace.working_copy)


def _empty_folders(root: Path, files: Sequence[str]) -> Iterator[str]:
    """Git lists none of them, but a young vault has its `People/` before it has any pages."""
    for folder in {"", *(path.partition("/")[0] for path in files if "/" in path)}:
        for inner in (root / folder).glob("*/"):
            with suppress(OSError):
                if not (inner.is_symlink() or any(inner.iterdir())):
                    yield f"{inner.relative_to(root).as_posix()}/"


def adopt(
    workspace: Workspace, folders: Mapping[str, str], inboxes: Sequence[str], *, is_new: bool
) -> Adoption:
    """In a wiki that is not new, only what the flags name is changed."""
    survey, before = survey_of(workspace), workspace.config
    _require_own_names(workspace)

    def given(written: str, flag: str) -> str:
        return survey.spelled(folder_path(written, f"--{flag}"))

    chosen = {kind: given(folder, kind) for kind, folder in folders.items()}
    notes = [given(folder, "inbox") for folder in inboxes]
    if is_new:
        notes = notes or ([] if before.inbox == Config.inbox else list(before.inbox))
        _find_folders(survey, before, chosen, notes)
    else:
        notes = [*before.inbox, *notes]
    kinds = with_folders(before.kinds, chosen, "")
    inbox = tuple(dict.fromkeys(notes)) or before.inbox
    adoption = Adoption(replace(before, kinds=kinds, inbox=inbox), survey)
    require_apart((*adoption.config.inbox, *(kind.folder for kind in kinds)), "")
    if kinds != before.kinds:
        adoption.settings["folders"] = {kind.name: kind.folder for kind in kinds if kind.adopted}
    if adoption.config.inbox != before.inbox:
        adoption.settings["inbox"] = adoption.config.inbox
    _follow_habits(adoption, KINDS if is_new else list(chosen))
    adoption.remarks += (
        f"Not used: {folder}/ {advice}." for folder, advice in ignored(survey, adoption.config)
    )
    for old in (before.kind(kind).folder for kind in chosen if not is_new):
        if old not in _used(adoption.config) and survey.files(old) and not survey.pages(old):
            adoption.remarks.append(f"{old}/ has no pages and is no longer used, so you can delete it.")
    is_first_run = is_new and not (workspace.repository.root / CONFIG_FILE).exists()
    if is_first_run or (PEOPLE in folders and not survey.pages(before.kind(PEOPLE).folder)):
        _ask_less(adoption, workspace)
    if is_new:
        adoption.remarks += _left_to_do(survey, adoption.config, workspace)
    return adoption


def _left_to_do(survey: Survey, config: Config, workspace: Workspace) -> Iterator[str]:
    """What someone who has pages and notes already would otherwise find out from a review."""
    unused = survey.named("inbox", _used(config))
    for folder in (*unused, *survey.named("journals", [*_used(config), *unused])):
        yield f"Not used: {folder}/. To fold its notes, run `{_flag('inbox', folder)}`."
    for kind in map(config.kind, KINDS if survey.has_pages_beside(_used(config)) else ()):
        if not survey.files(kind.folder):
            fix = f"If you have one, run `{_flag(kind.name, 'FOLDER')}`"
            yield f"Found no folder of {kind.name}, so new pages go to {kind.folder}/. {fix}."
    if workspace.working_copy(layout.LOG):
        yield f"{layout.LOG} is there already. Each fold adds a few lines at its end."


def ignored(survey: Survey, config: Config) -> list[tuple[str, str]]:
    """Each folder of pages that gets no lines, with what to do about it."""
    found = []
    for kind in map(config.kind, KINDS):
        # A folder that differs only in case from the configured one is another folder to git.
        taken = [folder for folder in _used(config) if survey.spelled(folder) == folder]
        for folder in filter(survey.pages, survey.folders_of(kind.name, taken)):
            fix = f"move them into {kind.folder}/"
            fix = fix if survey.pages(kind.folder) else f"run `{_flag(kind.name, folder)}`"
            pages = counted(len(survey.pages(folder)), "page")
            found.append((folder, f"has {pages} of {kind.name}; to give them lines, {fix}"))
    return found


def link_style(workspace: Workspace) -> str:
    """Wikilinks in an Obsidian vault, unless it is set to write Markdown links."""
    above = (folder for folder in workspace.root.parents if folder.is_relative_to(workspace.repository.root))
    for folder in (workspace.root, *above):
        if (settings := folder / ".obsidian").is_dir():
            return "markdown" if _wants_markdown(settings / "app.json") else "wikilinks"
    return "markdown"


def _wants_markdown(app: Path) -> bool:
    return app.is_file() and b'"useMarkdownLinks":true' in b"".join(app.read_bytes().split())


def _find_folders(survey: Survey, config: Config, chosen: dict[str, str], notes: list[str]) -> None:
    """Fills in what was not given."""
    fixed = [kind.folder for kind in config.kinds if kind.name not in KINDS or kind.adopted]
    for kind in map(config.kind, KINDS):
        if kind.name not in chosen and not kind.adopted:
            found = survey.folders_of(kind.name, [*fixed, *chosen.values(), *notes])
            if found and (found[0] != kind.folder or survey.pages(kind.folder)):
                chosen[kind.name] = found[0]
    if not notes and survey.files(layout.INBOX):
        notes.append(layout.INBOX)
    elif not notes:
        notes += survey.named("inbox", [*fixed, *chosen.values()])


def _follow_habits(adoption: Adoption, names: Sequence[str]) -> None:
    """The log headings and the file names of these kinds' pages."""
    survey, config = adoption.survey, adoption.config
    kinds = {kind.name: kind for kind in config.kinds}
    for kind in (kind for kind in map(config.kind, names) if survey.pages(kind.folder)):
        headings = survey.log_headings(kind)
        kinds[kind.name] = kind = replace(kind, log_sections=(*headings, *kind.log_sections))
        under = " or ".join(f'"{heading}"' for heading in headings or kind.log_sections[:1])
        pages = counted(len(survey.pages(kind.folder)), "page")
        adoption.remarks.append(f"Found {pages} of {kind.name} in {kind.folder}/. Lines go under {under}.")
    if tuple(kinds.values()) != config.kinds:
        extra = {name: kind.log_sections[:-1] for name, kind in kinds.items()}
        adoption.settings["sections"] = {name: headings for name, headings in extra.items() if headings}
    if config.page_names != "names" and survey.has_written_names(kinds[name].folder for name in names):
        adoption.settings["page_names"] = "names"
        adoption.remarks.append("New pages will be named like yours, as in Jane Doe.md.")
    page_names = str(adoption.settings.get("page_names", config.page_names))
    adoption.config = replace(config, kinds=tuple(kinds.values()), page_names=page_names)


def _ask_less(adoption: Adoption, workspace: Workspace) -> None:
    """Someone with their own folder of people has chosen who gets one, and is probably among them."""
    people = adoption.config.kind(PEOPLE)
    paths = adoption.survey.pages(people.folder)
    if not paths or adoption.config.self_names or adoption.config.home:
        return
    if people.folder != PEOPLE:
        adoption.settings["new_pages"] = "recurring"
        adoption.remarks.append("A name in passing will be proposed for a page once a second note has it.")
    pages = [read_page(path, workspace.working_copy(path) or b"", people) for path in paths]
    me = phrase_set("grammar.writer")
    owners = [page.name for page in pages if not me.isdisjoint(map(str.lower, page.aliases))]
    if len(owners) == 1:
        adoption.settings["self"] = owners
        adoption.remarks.append(
            f'"Me" is {owners[0]}, whose own page gets no lines. Change that under `self`.'
        )
        return
    adoption.remarks.append('To say who "me" and "I" are, put your name under `self` in .wikifold.yml.')
    employers = Counter(split_affiliation(page.affiliation)[0] for page in pages)
    [(employer, staff)] = employers.most_common(1)
    if people.folder != PEOPLE and employer and staff >= _LEAST_STAFF and 2 * staff > len(pages):
        adoption.settings["home"] = employer
        adoption.remarks.append(f"Most people work at {employer}, so that is taken for your own `home`.")


def _require_own_names(workspace: Workspace) -> None:
    """Where the disk ignores case, `Log.md` would be written over, and `Events/` mixed with wikifold's."""
    if workspace.repository.config.get("core.ignorecase") != "true" or not workspace.root.is_dir():
        return
    for name in (entry.name for entry in workspace.root.iterdir()):
        if name != name.lower() and name.lower() in (layout.LOG, layout.EVENTS, layout.EVIDENCE):
            fix = "rename yours, then run `wikifold init` again"
            raise SetupError(f"on this disk it is the same as wikifold's {name.lower()}", fix, path=name)


def _used(config: Config) -> list[str]:
    return [*config.inbox, *layout.page_folders(config)]


def _flag(name: str, folder: str) -> str:
    return f'wikifold init --{name} "{folder}"' if " " in folder else f"wikifold init --{name} {folder}"
