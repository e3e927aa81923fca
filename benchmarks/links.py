"""Follows the links of a sample wiki with other people's software.

pip install obsidiantools playwright    # and have chromium on PATH, and Gitea from .ci/tools
python -m benchmarks.links [--picture docs/page.png]
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.gitea import running_gitea
from support.wiki import Wiki
from wikifold.wiki.lines import parse_line

SHOWN = "Companies/Orvo Robotics.md"
PAGES = {
    ".obsidian/app.json": "{}",
    SHOWN: "# Orvo Robotics\n\nMakes warehouse robots. Our pilot partner since January.\n\n## Log\n",
    "Companies/Norvik Cold Storage.md": "# Norvik Cold Storage\n\n## Log\n",
    "People/Mira Okafor.md": '---\ncompany: "[[Orvo Robotics]]"\n---\n## Notes\n',
    "People/Tomás Brandt.md": "## Notes\n",
    "People/森川 葵.md": "## Notes\n",
    "Projects/Fleet Safety.md": "Collisions and how to prevent them.\n\n## Log\n",
}
ROSTER = "Attendees: Mira Okafor (Orvo Robotics), Tomás Brandt\n\n"
NOTES = {
    "Meetings/2026-03-02 Orvo.md": f"# Call with Orvo Robotics\n\n{ROSTER}"
    "- Orvo Robotics signed a six-week trial with Norvik Cold Storage.\n"
    "- Mira Okafor will lead the trial and report every Friday.\n",
    "Meetings/2026-03-16 Orvo.md": f"# Orvo Robotics follow-up\n\n{ROSTER}"
    "- The Fleet Safety review at Orvo Robotics found that 31 of 44 collisions happened at freezer doors.\n"
    "- Tomás Brandt agreed to send the door sensor logs to Orvo Robotics by 20 March.\n",
    "Meetings/2026-04-13 Orvo.md": f"# Orvo Robotics trial results\n\n{ROSTER}"
    "- Norvik Cold Storage decided to extend the Orvo Robotics trial to three more sites.\n",
    "Meetings/2026-04-20 会議 (東京).md": "# Sensors\n\nAttendees: 森川 葵, Tomás Brandt\n\n"
    "- Tomás Brandt: Shipped 12 door sensors to 森川 葵 on Monday.\n",
    "Meetings/2026-04-21 talk.txt": "Attendees: Tomás Brandt\n\nTomás Brandt hired two field engineers.\n",
}
# No wikilink can name this one.
AWKWARD = {
    "Meetings/2026-04-27 [final] #2 100%.md": "# Cables\n\nAttendees: Tomás Brandt\n\n"
    "- Tomás Brandt: Shipped 40 heated cables to Mira Okafor on Friday.\n"
}
BROWSER_FLAGS = "--disable-quic --disable-background-networking --disable-component-update --disable-sync"


def sample(folder):
    wiki = Wiki(folder)
    wiki.write(PAGES)
    wiki.git("init", "-q", "-b", "main")
    wiki.run("init", "--inbox", "Meetings")
    wiki.git("add", "-A")
    wiki.git("commit", "-qm", "Start")
    wiki.fold(NOTES)
    wiki.approve_all()
    return wiki


def lines_of(root):
    """Each page's path, with each of its lines."""
    for page in sorted(root.glob("*/*.md")):
        if page.parent.name in ("People", "Companies", "Projects"):
            for line in filter(None, map(parse_line, page.read_text("utf-8").splitlines())):
                yield page.relative_to(root).as_posix(), line


def parse_as_a_vault(root):
    from obsidiantools.api import Vault

    vault = Vault(root).connect()
    lines = list(lines_of(root))
    for page, line in lines:
        note = Path(line.source).stem if line.source.endswith(".md") else f"{Path(line.source).name}.wikifold"
        assert Path(page).stem in vault.get_backlinks(note), f"{note} has no backlink from {page}"
    pages = {Path(page).stem for page, _ in lines}
    between = sum(name in pages for page in pages for name in vault.get_backlinks(page))
    assert lines and between and not vault.nonexistent_notes, vault.nonexistent_notes
    print(f"obsidiantools: {len(lines)} backlinks from sources, {between} between pages, no broken link")


def click_in_gitea(wiki, picture):
    from playwright.sync_api import sync_playwright

    with running_gitea() as server, sync_playwright() as playwright:
        hosted = server.new_repository("wiki", private=False)
        wiki.git("push", "-q", hosted.url_with_token, "main")
        hosted.wait_for_first_push()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS.split()
        )
        tab = browser.new_page(viewport={"width": 1250, "height": 900})
        top, reached = f"{server.url}/{hosted.name}/src/branch/main/", []
        links = tab.locator(".file-view li a")
        for page in dict(lines_of(wiki.root)):
            tab.goto(top + page)
            if picture and page == SHOWN:
                tab.locator(".non-diff-file-content").screenshot(path=picture)
            for number in range(links.count()):
                label = links.nth(number).inner_text()
                with tab.expect_navigation() as arrival:
                    links.nth(number).click()
                path = unquote(tab.url.removeprefix(top))
                assert arrival.value.ok and wiki.exists(path), f"{page}: {label} leads to {tab.url}"
                assert path == label or label in Path(path).stem, f"{page}: {label} leads to {path}"
                reached.append(path)
                tab.goto(top + page)
        assert set(reached) >= {*NOTES, *AWKWARD, "People/森川 葵.md"}, reached
        print(f"Gitea in Chromium: clicked {len(reached)} links, and each opened the right file")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", help="where to save a picture of a finished page")
    picture = parser.parse_args().picture
    for role in ("AUTHOR", "COMMITTER"):
        os.environ |= {f"GIT_{role}_NAME": "Noor Haddad", f"GIT_{role}_EMAIL": "noor@example.org"}
    with tempfile.TemporaryDirectory() as folder:
        wiki = sample(folder)
        parse_as_a_vault(wiki.root)
        wiki.fold(AWKWARD)
        wiki.run("links", "markdown")
        click_in_gitea(wiki, picture)


if __name__ == "__main__":
    main()
