"""Looks into a wiki for the tests of corrections."""


def holding(wiki, words, ref="HEAD"):
    """The files outside the inbox that have these words."""
    found = wiki.git("grep", "-lF", words, ref, "--", ":!inbox", check=False)
    return [row.partition(":")[2] for row in found.splitlines()]


def place_of(wiki, page, words):
    """PAGE:LINE of the log line that has these words."""
    rows = enumerate(wiki.read(page).splitlines(), 1)
    return f"{page}:{next(number for number, row in rows if row.startswith('- 2') and words in row)}"


def memo(text, date="2026-03-02", front_matter=""):
    return f"---\ntitle: Memo\ndate: {date}\nsource_type: manual_memo\n{front_matter}---\n\n{text}\n"
