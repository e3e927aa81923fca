"""The viewer in Chromium. Scripts only ever look: everything is done by keys, clicks and taps."""

import pytest
from playwright.sync_api import expect

from support.asking import KICKOFF, MIRA, ORVO, TOMAS, cited_line, folded_wiki
from support.browser import DESKTOP, PHONE, chromium, comes_true, flick, opened, spread_fingers
from support.wiki import Wiki, entity, meeting, person

pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=30_000)

MARKUP = '</script><img src=x onerror="document.title=1"> /* insert script */'
BOTH = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def small(tmp_path_factory, _own_environment):
    wiki = folded_wiki(tmp_path_factory.mktemp("viewer") / "a wiki #1")
    said = {"Tomas Lind (Orvo Robotics)": "We repainted the gantry.", "Pelle Strand (Orvo Robotics)": "Yes."}
    task = "\n## Action items\n\n- [ ] Tomas Lind to order the winch\n"
    wiki.fold({"inbox/2026-10-05-yard.md": meeting(said, "Yard tour") + task})
    many = "".join(cited_line(f"Counted crate {n}.", f"20{n // 9 + 10}-01-0{n % 9 + 1}") for n in range(60))
    trial = cited_line("The crane trial starts on 9 March.")
    trial += cited_line("The crane trial was moved to 20 April.", "2026-02-02")
    cause = "The long ferry outage led to late deliveries."
    by_hand = f"\n# Notes\n\nAsk [[mira-okafor|the founder]], or [press](javascript:alert(1)). `{MARKUP}`\n"
    wiki.commit(
        {
            "people/soren.md": person(
                "Søren O’Dea", lines=cited_line("Sold a sextant.", "2009-01-01") + many
            ),
            "entities/ferry.md": entity("Ferry outage", lines=cited_line(cause)),
            "entities/deliveries.md": entity("Deliveries"),
            "people/sato.md": person("佐藤 花子", "affiliation: Orvo Robotics\n"),
            ORVO: wiki.read(ORVO) + trial + cited_line(MARKUP) + by_hand,
        }
    )
    wiki.run("graph", "-o", "../graph.html")
    return wiki


@pytest.fixture(scope="module")
def large(tmp_path_factory, _own_environment):
    wiki = Wiki.create(tmp_path_factory.mktemp("viewer") / "large")
    names = [f"Ada K{''.join('aeioulmnrt'[int(digit)] for digit in f'{n:04}')}" for n in range(1900)]
    wiki.write({f"entities/works-{n}.md": entity(f"Works {n}") for n in range(100)})
    for n, name in enumerate(names):
        line = cited_line(f"Lent {names[n - 1]} a ladder.", f"2026-01-{n % 28 + 1:02}")
        wiki.write({f"people/p{n}.md": person(name, f"affiliation: Works {n % 100}\n", line)})
    wiki.git("add", "-A")
    wiki.git("commit", "-qm", "Add pages")
    wiki.run("export", "../out")
    return wiki.root.parent / "out/index.html"


@pytest.fixture
def page(browser, small):
    with opened(browser, small.root.parent / "graph.html", DESKTOP) as page:
        yield page


def search(page, words):
    page.keyboard.press("Tab")
    page.keyboard.press("/")
    page.keyboard.type(words)


def press(page, target):
    (target.tap if page.viewport_size == PHONE["viewport"] else target.click)()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def part(page, title):
    return page.locator(f"section:has(> h2:text-is('{title}'))")


def is_at(page, title):
    expect(page.locator("h1")).to_have_text(title)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_keys_search_open_and_go_back(page):
    search(page, "zurichx")
    is_at(page, "Nothing found")
    page.keyboard.press("Backspace")
    page.keyboard.press("ArrowDown")
    expect(page.locator(":focus")).to_contain_text("Zürich warehouse")
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.locator(".line:focus")).to_contain_text("Zürich warehouse")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("zurich")
    page.keyboard.press("Escape")
    is_at(page, "a wiki #1")

    found = {"佐藤花子": "佐藤 花子", "soren o'dea": "Søren O’Dea", "yard tour": "Orvo Robotics"}
    for words, title in (found | {"sextant": "Søren O’Dea"}).items():
        search(page, words)
        page.keyboard.press("Enter")
        is_at(page, title)
    expect(page.get_by_text("Sold a sextant.")).to_be_in_viewport()


def test_a_page_shows_what_holds_now_and_its_text_stays_text(page, small):
    link(page, "Orvo Robotics").click()
    expect(part(page, "Decisions and changes").locator(".words")).to_have_text(
        "The crane trial was moved to 20 April."
    )
    expect(page.locator("s")).to_have_text("The crane trial starts on 9 March.")
    expect(part(page, "People").get_by_role("link")).to_have_text(["Tomas Lind", "佐藤 花子"])
    expect(part(page, "People without a page")).to_contain_text("Pelle Strand")
    expect(part(page, "Formerly here")).to_contain_text("Mira Okafor")
    expect(page.get_by_text(MARKUP)).to_have_count(2)
    expect(page.locator("img, [href^=javascript]")).to_have_count(0)

    link(page, "the founder").click()
    expect(page.locator(".lead")).to_have_text("CEO at Veldt Foods. Formerly CTO at Orvo Robotics.")
    expect(part(page, "Mentioned on")).to_contain_text("Orvo Robotics")
    for name, file in ((KICKOFF, KICKOFF), ("Open the Markdown file", MIRA)):
        expect(link(page, name)).to_have_js_property("href", (small.root / file).as_uri())

    link(page, "Tasks").click()
    link(page, "Tomas Lind (1)").click()
    is_at(page, "Open tasks of Tomas Lind")
    link(page, "Tomas Lind").click()
    is_at(page, "Tomas Lind")
    expect(part(page, "Owes")).to_contain_text("Order the winch")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 25, 29)")


@BOTH
def test_the_map_shows_pages_and_zooms(browser, small, device):
    with opened(browser, small.root.parent / "graph.html", device) as page:
        press(page, link(page, "Map"))
        box, legend = (page.locator(name).bounding_box() for name in ("canvas", ".legend"))
        assert legend["y"] + legend["height"] <= box["y"]
        assert set(page.evaluate("nodes.filter(isPhrase).map((phrase) => 'x' in phrase)")) == {False}
        scale = page.evaluate("camera.scale")
        if device is PHONE:
            spread_fingers(page, 180, box["y"] + 100)
        else:
            page.locator("canvas").press("+")
        assert comes_true(page, f"camera.scale > {1.4 * scale}")
        press(page, page.get_by_role("button", name="Fit"))
        assert comes_true(page, "camera.follows")
        x, y = page.evaluate("(id) => onScreen(nodeWithId.get(id))", TOMAS)
        canvas = page.locator("canvas")
        (canvas.tap if device is PHONE else canvas.click)(position={"x": x, "y": y})
        press(page, page.locator(".under").get_by_role("link"))
        is_at(page, "Tomas Lind")


def test_a_tap_straight_after_a_flick_counts(browser, small):
    with opened(browser, small.root.parent / "graph.html", PHONE) as page:
        link(page, "Map").tap()
        canvas, button = (page.locator(name).bounding_box() for name in ("canvas", "button:text-is('Fit')"))
        flick(page, 180, canvas["y"] + 100)
        assert comes_true(page, "!camera.follows")
        page.touchscreen.tap(button["x"] + 10, button["y"] + 10)
        assert comes_true(page, "camera.follows")


def test_a_narrowed_page_says_so(browser, small):
    small.run("graph", "--around", "Mira Okafor", "--since", "2026-09-01", "-o", "../part.html")
    with opened(browser, small.root.parent / "part.html", DESKTOP) as page:
        expect(page.get_by_text("a part of the wiki")).to_contain_text("Mira Okafor and the pages tied to it")
        expect(page.get_by_text("only entries since 2026-09-01")).to_be_visible()
        search(page, "solar")
        is_at(page, "Nothing found")


@BOTH
def test_an_empty_wiki_explains_itself(browser, wiki, device):
    wiki.run("graph")
    with opened(browser, wiki.root / "wikifold-graph.html", device) as page:
        expect(page.locator("main")).to_contain_text("no pages yet. Commit a note")
        for name, title in (("Pages", "Pages"), ("Tasks", "Open tasks"), ("Map", "Map")):
            press(page, link(page, name))
            is_at(page, title)
        search(page, "crane")
        is_at(page, "Nothing found")


@BOTH
def test_an_export_of_two_thousand_pages(browser, large, device):
    with opened(browser, large, device) as page:
        expect(page.locator(".lead")).to_contain_text("2,000 pages")
        press(page, page.get_by_role("searchbox"))
        page.keyboard.type("kertt")
        is_at(page, "2 results")
        press(page, page.locator(".results a").first)
        is_at(page, "Ada Kertt")
        press(page, link(page, "Works 99"))
        press(page, part(page, "People").get_by_role("button"))
        expect(part(page, "People").get_by_role("link")).to_have_count(19)
        press(page, link(page, "Show on the map"))
        expect(page.locator(".under")).to_contain_text("19 ties")
        page.go_back()
        is_at(page, "Works 99")
