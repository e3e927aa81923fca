"""File names for pages."""

import hashlib
import re
import unicodedata

from wikifold.names.words import is_unspaced, words

MAX_SLUG_BYTES = 80

# Windows refuses the device names, and the others mean something else in a folder of pages.
_RESERVED = re.compile(r"con|prn|aux|nul|readme|(?:com|lpt)[0-9]")


def slugify(name: str) -> str:
    """Kebab-case in the name's own script. Never empty, and safe on any disk."""
    parts = words(name)
    slug = "".join(parts)
    if not is_unspaced(slug):
        slug = "-".join(parts)
    if _RESERVED.fullmatch(slug):
        return f"{slug}-page"
    if slug and len(slug.encode()) <= MAX_SLUG_BYTES:
        return slug
    # The hash keeps apart names that differ only in what was cut off or dropped.
    digest = hashlib.sha256((slug or name).encode(errors="replace")).hexdigest()[:8]
    head = slug.encode()[: MAX_SLUG_BYTES - len(digest) - 1].decode(errors="ignore").rstrip("-")
    return f"{head or 'page'}-{digest}"


def file_name(name: str) -> str:
    """The name as it is written, without what a disk or an Obsidian link cannot hold."""
    kept = re.sub(r'[\\/:*?"<>|#^\[\]`%]', " ", unicodedata.normalize("NFC", name))
    kept = (
        " ".join("".join(filter(str.isprintable, " ".join(kept.split()))).split()).lstrip("._~ ").rstrip(". ")
    )
    is_fit = kept and len(kept.encode()) <= MAX_SLUG_BYTES
    return kept if is_fit and not _RESERVED.fullmatch(kept.partition(".")[0].lower()) else slugify(name)
