"""reStructuredText, through docutils."""

import re

from docutils.core import publish_parts

from wikifold.notes.formats import markup
from wikifold.notes.formats.common import document, read_text
from wikifold.notes.stamps import STAMP, stamp_among

# A note may not pull in another file, an address or a docutils.conf.
_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "_disable_config": True,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
    "embed_stylesheet": False,
    "line_length_limit": 1_000_000,
}
# docutils drops the text under a directive that it does not know, such as Sphinx's `todo`.
_PROSE_DIRECTIVE = r"(?m)^( *)\.\. (?:todo|seealso|deprecated|version\w+|only|card|dropdown)::"
_ROLE = r":[\w:-]{1,30}:`([^`<]{1,200})(?:<[^`]{1,200}>)?`"


def convert(path: str, data: bytes) -> str:
    source = re.sub(
        rf"\.\. only:: (?:internal|{STAMP})$", ".. container:: private", read_text(path, data), flags=re.M
    )
    source = re.sub(_PROSE_DIRECTIVE, r"\1.. compound::", source)
    source = re.sub(_ROLE, lambda role: role[1].strip(), source)
    page = markup.parse(path, publish_parts(source, writer="html4css1", settings_overrides=_SETTINGS)["body"])
    markup.remove(page.select(".contents, .system-message"))
    for fields in page.select("table.field-list"):
        for part in (fields, *fields.select("tbody, tr")):
            part.name = "div"
        for cell in fields.select("th, td"):
            cell.insert_after(" ")
            cell.unwrap()
    meta = re.findall(r"(?m)^\.\. meta::\n((?: +.*\n)+)", source)
    return document(markup.to_markdown(page), stamp_among(re.findall(r" :(.+)", "".join(meta))))
