"""File names for pages."""

import hashlib

from wikifold.names.words import is_unspaced, word_set, words

MAX_SLUG_BYTES = 80

# Windows refuses the device names, and the others mean something else in a folder of pages.
_RESERVED = word_set("con prn aux nul readme") | {f"{port}{n}" for port in ("com", "lpt") for n in range(10)}


def slugify(name: str) -> str:
    """Kebab-case in the name's own script. Never empty, and safe on any disk."""
    parts = words(name)
    slug = "".join(parts)
    if not is_unspaced(slug):
        slug = "-".join(parts)
    if slug in _RESERVED:
        return f"{slug}-page"
    if slug and len(slug.encode()) <= MAX_SLUG_BYTES:
        return slug
    # The hash keeps apart names that differ only in what was cut off or dropped.
    digest = hashlib.sha256((slug or name).encode(errors="replace")).hexdigest()[:8]
    head = slug.encode()[: MAX_SLUG_BYTES - len(digest) - 1].decode(errors="ignore").rstrip("-")
    return f"{head or 'page'}-{digest}"
