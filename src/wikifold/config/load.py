"""Builds a `Config` from the file, git config, the environment and flags, in rising order."""

import dataclasses
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wikifold.config.folders import folder_path, require_apart
from wikifold.config.kinds import DEFAULT_KINDS, OPTIONAL_KINDS, Kind, entry_kind
from wikifold.config.settings import CONFIG_FILE, CONFIG_VERSION, Config
from wikifold.errors import SetupError

_FIELD_OF_KEY = {
    "self" if field.name == "self_names" else field.name: field.name
    for field in dataclasses.fields(Config)
    if field.name != "kinds"
}
_NEVER_IN_FILE = ("api_base", "api_key")
_CHOICES = {
    "model_size": ("", "small", "large"),
    "date_order": ("", "dmy", "mdy"),
    "fold_in": ("anywhere", "ci"),
    "links": ("markdown", "wikilinks", "none"),
    "new_pages": ("any", "recurring"),
    "page_names": ("slugs", "names"),
}
_AT_LEAST_ONE = ("max_notes", "lines_per_page", "max_pull_requests", "concurrency")
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_RESERVED_FOLDERS = ("inbox", "events", "evidence", "templates", "archive")
_SIMPLE_ROW = re.compile(rb" *(?:#.*)?|([a-z_]+): (?!null)([a-z]+|[1-9]\d*)(?: +#.*)?")
_PLAIN_NAME = re.compile(r"[^\W_][\w.-]*")


def load_config(
    root: Path, git_config: Mapping[str, str], environ: Mapping[str, str], flags: Mapping[str, object]
) -> Config:
    written = _read_file(root / CONFIG_FILE)
    kinds = _kinds(written.pop("kinds", None), written.pop("sections", None))
    kinds = with_folders(kinds, written.pop("folders", None) or {}, CONFIG_FILE)
    values = {key: _convert(key, value, CONFIG_FILE) for key, value in written.items() if value is not None}
    # An empty value leaves the default, here as in a variable. An empty list is a list.
    values = {key: value for key, value in values.items() if value != ""}
    committed = {"model", "check_model"} & values.keys()
    for key in _FIELD_OF_KEY:
        git_key, variable = f"wikifold.{key.replace('_', '')}", f"WIKIFOLD_{key.upper()}"
        for origin, value in (
            (f"git config {git_key}", git_config.get(git_key)),
            (variable, environ.get(variable)),
            (f"--{key.replace('_', '-')}", flags.get(key)),
        ):
            if value not in (None, ""):
                values[key] = _convert(key, value, origin)
                committed.discard(key)
    key_goes_to_provider = values.get("api_key") and "api_base" not in values
    if committed and values.get("model", Config.model) != Config.model and key_goes_to_provider:
        raise SetupError(
            "a committed file names the model, so a pulled commit could redirect WIKIFOLD_API_KEY",
            f"set WIKIFOLD_{max(committed).upper()} too, or use the provider's own key variable",
            path=CONFIG_FILE,
        )
    config = Config(kinds=kinds, **{_FIELD_OF_KEY[key]: value for key, value in values.items()})
    require_apart((*config.inbox, *(kind.folder for kind in kinds)), CONFIG_FILE)
    return config


def with_folders(kinds: tuple[Kind, ...], folders: object, origin: str) -> tuple[Kind, ...]:
    named = folders if isinstance(folders, dict) else {"": ""}
    if not set(named) <= {kind.name for kind in kinds} or not all(map(_is_single, named.values())):
        raise SetupError(
            "`folders` is not valid", "give one for a kind, such as `people: Contacts`", path=origin
        )
    return tuple(
        dataclasses.replace(kind, folder=folder_path(str(named[kind.name]), origin), adopted=True)
        if named.get(kind.name)
        else kind
        for kind in kinds
    )


def _is_single(value: object) -> bool:
    return not isinstance(value, list | dict)


def _read_file(path: Path) -> dict[str, Any]:
    written = _parse(path.read_bytes()) if path.is_file() else {}
    if not isinstance(written, dict):
        raise SetupError("not a list of settings", "write one `key: value` a line", path=CONFIG_FILE)
    _check_version(written.pop("version", None))
    for key in written:
        _check_key(str(key))
    return written


def _parse(data: bytes) -> object:
    # Most files set a few single words, which are not worth loading a YAML parser for.
    rows = [_SIMPLE_ROW.fullmatch(row) for row in data.splitlines()]
    pairs = [(row[1].decode(), row[2].decode()) for row in rows if row and row[1]]
    if all(rows) and len(dict(pairs)) == len(pairs):
        return dict(pairs)
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import DuplicateKeyError
    from ruamel.yaml.error import YAMLError

    try:
        return YAML(typ="safe", pure=True).load(data) or {}
    except (YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem, fix = "not valid YAML", "check the indentation, and quote values that hold a colon"
        if isinstance(error, DuplicateKeyError):
            problem, fix = "this setting is also set further up", "keep one of the two"
        raise SetupError(problem, fix, path=CONFIG_FILE, line=mark and mark.line + 1) from error


def _check_version(written: object) -> None:
    number = re.fullmatch(r"([1-9]\d*)(\.0)?", str(CONFIG_VERSION if written is None else written).strip())
    if number is None:
        raise SetupError("`version` is not valid", f"write `version: {CONFIG_VERSION}`", path=CONFIG_FILE)
    if int(number[1]) > CONFIG_VERSION:
        raise SetupError("this version of the config is unknown", "upgrade wikifold", path=CONFIG_FILE)


def _check_key(key: str) -> None:
    if key in _NEVER_IN_FILE:
        fix = f"remove it and set WIKIFOLD_{key.upper()} instead"
        raise SetupError(f"`{key}` is never read from a committed file", fix, path=CONFIG_FILE)
    known = [*_FIELD_OF_KEY, "kinds", "sections", "folders"]
    if key not in known:
        import difflib

        near = difflib.get_close_matches(key, known, 1)
        fix = f"did you mean `{near[0]}`?" if near else f"the settings are {', '.join(known)}"
        raise SetupError(f"unknown setting `{key}`", fix, path=CONFIG_FILE)


def _convert(key: str, value: object, origin: str) -> Any:
    default = getattr(Config, _FIELD_OF_KEY[key])

    def refuse(expected: str) -> SetupError:
        return SetupError(f"`{key}` is not valid", f"give {expected}", path=origin)

    if isinstance(default, tuple):
        words = _words(value.split(",") if isinstance(value, str) and origin != CONFIG_FILE else value, key)
        if key == "inbox":
            return tuple(dict.fromkeys(folder_path(word, origin) for word in words)) or default
        return words
    if isinstance(value, list | dict):
        raise refuse("a single value")
    text = str(value).strip()
    if isinstance(default, bool):
        if text.lower() not in _BOOLEANS:
            raise refuse("true or false")
        return _BOOLEANS[text.lower()]
    if isinstance(default, int | float):
        least = int(key in _AT_LEAST_ONE)
        if not re.fullmatch(r"\d+" if isinstance(default, int) else r"[\d.]*\d(e-\d+)?", text):
            raise refuse("a number")
        if text.count(".") > 1 or float(text) < least:
            raise refuse(f"a number of at least {least}")
        return type(default)(text)
    if key in ("scope", "target", "language") and not text.isprintable():
        raise refuse("a word or two on one line")
    if key in _CHOICES and text not in _CHOICES[key]:
        raise refuse(" or ".join(filter(None, _CHOICES[key])))
    if key == "remote" and not _PLAIN_NAME.fullmatch(text):
        raise refuse("the name of a git remote, such as origin")
    if key == "wiki":
        parts = [part for part in text.replace("\\", "/").split("/") if part not in ("", ".")]
        if text.startswith("/") or {"..", ".git"} & {part.lower() for part in parts}:
            raise refuse("a folder inside the repository")
        return "/".join(parts)
    return text


def _words(value: object, key: str) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        raise SetupError(f"`{key}` is not a list of words", "write it as [one, two]", path=CONFIG_FILE)
    return tuple(text for item in items if item is not None and (text := str(item).strip()))


def _kinds(written: object, sections: object) -> tuple[Kind, ...]:
    kinds = {kind.name: kind for kind in DEFAULT_KINDS}
    for item in written if isinstance(written, list) else [written] if written else []:
        kind = _own_kind(item) if isinstance(item, dict) else (kinds | OPTIONAL_KINDS).get(str(item))
        if kind is None:
            fix = f"use {', '.join(OPTIONAL_KINDS)}, or define it with a name and a description"
            raise SetupError(f"unknown kind `{item}`", fix, path=CONFIG_FILE)
        kinds[kind.name] = kind
    if len({kind.folder for kind in kinds.values()}) < len(kinds):
        raise SetupError("two kinds share a folder", "give each its own", path=CONFIG_FILE)
    if sections and not (isinstance(sections, dict) and set(sections) <= set(kinds)):
        fix = "list headings by kind, such as `people: [Kontakte]`"
        raise SetupError("`sections` is not valid", fix, path=CONFIG_FILE)
    for name, words in sections.items() if isinstance(sections, dict) else ():
        headings = (*_words(words, "sections"), *kinds[name].log_sections)
        kinds[name] = dataclasses.replace(kinds[name], log_sections=headings)
    return tuple(kinds.values())


def _own_kind(item: dict[str, Any]) -> Kind:
    keys = ("name", "description", "cues", "folder", "section", "template")
    if set(item) - set(keys) or not item.get("name") or not item.get("description"):
        fix = f"give a name and a description, and optionally {', '.join(keys[2:])}"
        raise SetupError("a kind is not fully defined", fix, path=CONFIG_FILE)
    name = str(item["name"])
    cues = _words(item.get("cues"), "cues") or (name, name.removesuffix("s"))
    kind = entry_kind(name, str(item["description"]), cues)
    kind = dataclasses.replace(
        kind,
        folder=str(item.get("folder", kind.folder)),
        log_sections=_words(item.get("section"), "section") or kind.log_sections,
        template=str(item.get("template", kind.template)),
    )
    plain = all(map(_PLAIN_NAME.fullmatch, (kind.name, kind.folder, kind.template.lstrip("_"))))
    if not plain or kind.folder.lower() in _RESERVED_FOLDERS:
        fix = f"use plain names, and a folder other than {', '.join(_RESERVED_FOLDERS)}"
        raise SetupError(f"the kind `{kind.name}` cannot be stored", fix, path=CONFIG_FILE)
    return kind
