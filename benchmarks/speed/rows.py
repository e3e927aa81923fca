"""One function for each target. Each builds its own wikis, and compares only runs that it made itself."""

import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import httpx

from benchmarks.quality.common import NOT_INSTALLED, Row, row
from benchmarks.speed import synto
from benchmarks.speed.material import long_note, meeting
from benchmarks.speed.measure import Cost, measure, median, run
from benchmarks.speed.wikis import WIKIFOLD, Wiki
from tests.support.model import Answer, Request, lines, serve_model
from wikifold.config import Config

REPEATS = 5
_REVIEWS = 72


@dataclass(frozen=True)
class Bench:
    folder: Path
    synto: Path | None
    synto_wiki: Path | None
    real_model: str | None
    release: Path | None

    def wiki(self, name: str, pages: int = 100, processed: int = 100) -> Wiki:
        """A wiki in use: one fold has warmed its cache."""
        wiki = Wiki.build(self.folder / name, pages, processed)
        wiki.fold_one()
        return wiki


def hooks(bench: Bench) -> Iterator[Row]:
    hooked, plain = bench.wiki("hooked"), bench.wiki("plain")
    run(hooked.root, *WIKIFOLD, "hook", "install")
    # Python makes this folder when it starts, as it finds no bytecode there.
    trace = bench.folder / "bytecode"

    def commit(wiki: Wiki, number: int) -> Cost:
        (wiki.root / "script.txt").write_text(str(number))
        wiki.git("add", "script.txt")
        command = ("git", "commit", "--quiet", "--message", "Change a script")
        return measure(wiki.root, *command, env={"PYTHONPYCACHEPREFIX": str(trace)})

    ours, bare = (median(commit(wiki, number) for number in range(REPEATS)) for wiki in (hooked, plain))
    started = "Python started" if trace.exists() else "no Python"
    yield row(
        "A commit that touches no wiki file", f"{ours}; **{started}**", f"no hooks: {bare}", "no Python"
    )


def one_note(bench: Bench) -> Iterator[Row]:
    wiki = bench.wiki("wiki", 2000, 2000)
    name, target = "One note, `builtin`, 2,000 pages", "20 times faster; under 100 MB"
    if not bench.synto:
        yield row(
            name, str(median(wiki.fold_one() for _ in range(REPEATS))), f"synto: {NOT_INSTALLED}", target
        )
        return
    with serve_model(synto.reply) as server:
        peer = synto.Synto.create(bench.synto, bench.folder / "synto", "vllm", server.url, "scripted")
        peer.fill(2000, bench.synto_wiki)
        pages, pairs = peer.pages, []
        server.requests.clear()
        for _ in range(REPEATS):
            (note,) = wiki.add_meetings(1)
            pairs.append((wiki.fold(), peer.fold(note)))
    ours, theirs = map(median, zip(*pairs, strict=True))
    peer_figures = f"synto, {pages:,} pages, {len(server.requests) / REPEATS:g} calls: {theirs}"
    yield row(name, f"{ours}; **{theirs.wall / ours.wall:.1f} times faster**", peer_figures, target)


def last_release(bench: Bench) -> Iterator[Row]:
    if not bench.release:
        yield row("Beside the last release", "needs --release")
        return
    programs = {"ours": WIKIFOLD, "released": (str(bench.release), "-m", "wikifold")}
    wikis = [Wiki.build(bench.folder / name, 100, 0, program) for name, program in programs.items()]

    def long(wiki: Wiki) -> Cost:
        wiki.commit({"inbox/2026-03-02-long.md": long_note(wiki.cast, 1_000_000)})
        return wiki.fold()

    rounds = [[wiki.fold_one() for wiki in wikis] for _ in range(1 + 3 * REPEATS)][1:]
    for name, (ours, theirs), most in (
        ("One note, beside the last release", map(median, zip(*rounds, strict=True)), 1.2),
        ("A 1 MB note, beside the last release", map(long, wikis), 0.5),
    ):
        ratios = f"**{ours.wall / theirs.wall:.2f} times**, CPU {ours.cpu / theirs.cpu:.2f}"
        yield row(name, f"{ours}; {ratios}", str(theirs), f"at most {most} times")


def wiki_size(bench: Bench) -> Iterator[Row]:
    small, large = bench.wiki("small"), bench.wiki("large", 10_000, 10_000)
    rounds = [(small.fold_one(), large.fold_one()) for _ in range(REPEATS)]
    base, warm = map(median, zip(*rounds, strict=True))
    cold = median(large.clone(bench.folder / f"clone-{number}").fold_one() for number in range(3))
    for name, cost, most in (
        ("One note at 10,000 pages and 10,000 processed notes", warm, 1.5),
        ("The same in a fresh clone", cold, 4),
    ):
        ratio = f"**{cost.wall / base.wall:.2f} times**"
        yield row(name, f"{cost}; {ratio}", f"100 of each: {base}", f"at most {most} times")


def questions(bench: Bench) -> Iterator[Row]:
    wiki = bench.wiki("wiki", 2000, 2000)
    past = meeting(wiki.cast, 1000)
    commands = {
        "`ask`": ("ask", f"What did {past.said[0][0]} say about {past.theme}?"),
        "`tasks`": ("tasks",),
        "`brief` of a person": ("brief", past.said[0][0]),
        "`brief` of an organisation": ("brief", past.news[0]),
        "`brief` of a theme": ("brief", past.theme),
    }

    cold = measure(wiki.root, *WIKIFOLD, "tasks")

    def one_round() -> list[Cost]:
        fold = wiki.fold_one()
        first = measure(wiki.root, *WIKIFOLD, "tasks")
        return [fold, first, *(measure(wiki.root, *WIKIFOLD, *words) for words in commands.values())]

    fold, first, *costs = map(median, zip(*(one_round() for _ in range(REPEATS)), strict=True))
    for name, cost in zip(commands, costs, strict=True):
        ratios = f"**{cost.wall / fold.wall:.2f} times**, CPU {cost.cpu / fold.cpu:.2f}"
        yield row(f"{name}, 2,000 pages", f"{cost}; {ratios}", f"one note: {fold}", "at most 2 times")
    yield row("The first `tasks` after a fold, which updates the index", str(first), f"one note: {fold}")
    yield row("The first `tasks` in a clone, which builds the index", str(cold))


def model_call(bench: Bench) -> Iterator[Row]:
    offline = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_OFFLINE_MODE": "true"}
    importing = (sys.executable, "-c", "import litellm")
    for size in (100, 10_000):
        wiki = bench.wiki(f"wiki-{size}", size, size)
        with serve_model(_reply) as server:
            rounds = [
                (wiki.fold_one(server.env), measure(bench.folder, *importing, env=offline), wiki.fold_one())
                for _ in range(3)
            ]
        ours, imported, builtin = map(median, zip(*rounds, strict=True))
        longest = max(len(r.prompt + json.dumps(r.body.get("response_format"))) for r in server.requests)
        yield row(
            f"One note with a zero-latency model, {size:,} pages",
            f"{ours}; **{len(server.requests) / len(rounds):g} call, {longest:,} characters**",
            f"litellm's import alone {imported.wall:.2f} s; a `builtin` fold {builtin.wall:.2f} s",
            "1 call, 5,000 characters; the import overlaps other work",
        )


def real_model(bench: Bench) -> Iterator[Row]:
    name, target, url = "One note with a real model", "4 times faster", os.environ.get("WIKIFOLD_API_BASE")
    if not (bench.real_model and bench.synto and url):
        yield row(name, "needs --real-model, --synto and WIKIFOLD_API_BASE", target=target)
        return
    wiki, env = (
        bench.wiki("wiki"),
        {"WIKIFOLD_MODEL": f"ollama_chat/{bench.real_model}", "WIKIFOLD_API_BASE": url},
    )
    peer = synto.Synto.create(bench.synto, bench.folder / "synto", "ollama", url, bench.real_model)
    (note,) = wiki.add_meetings(1)
    # A request with no prompt loads the model, so that neither program waits for that.
    loading = {"model": bench.real_model, "options": {"num_ctx": 8192}}
    httpx.post(f"{url}/api/generate", json=loading, timeout=300, trust_env=False).raise_for_status()
    ours, theirs = wiki.fold(env=env), peer.fold(note)
    faster = f"**{theirs.wall / ours.wall:.1f} times faster**"
    yield row(
        f"{name}, {bench.real_model}",
        f"{ours}; {faster}",
        f"synto, empty wiki, {peer.pages} pages written: {theirs}",
        target,
    )


def many_notes(bench: Bench) -> Iterator[Row]:
    def fold(notes: int) -> Cost:
        wiki = bench.wiki(f"notes-{notes}")
        wiki.add_meetings(notes)
        return wiki.fold("--all", notes=notes)

    yield _growth("1,000 notes in one run", fold(1000), "100 notes", fold(100))


def large_note(bench: Bench) -> Iterator[Row]:
    def fold(size: int) -> Cost:
        wiki = bench.wiki(f"note-{size}")
        wiki.commit({"inbox/2026-03-02-long.md": long_note(wiki.cast, size)})
        return wiki.fold()

    yield _growth("A 3 MB note", fold(3_000_000), "300 KB", fold(300_000))


def concurrency(bench: Bench) -> Iterator[Row]:
    start = bench.wiki("start")
    start.add_meetings(100)

    def fold(setting: int) -> tuple[Cost, int, str]:
        wiki, model = start.clone(bench.folder / f"at-{setting}"), _SlowModel()
        with serve_model(model) as server:
            cost = wiki.fold("--all", f"--concurrency={setting}", notes=100, env=server.env)
        return cost, model.most_at_once, wiki.git("log", "--format=%T %B")

    serial, _, serial_commits = fold(1)
    cost, at_once, commits = fold(Config.concurrency)
    yield row(
        f"100 notes, a model that takes 1 s, concurrency {Config.concurrency}",
        f"{cost}; **{serial.wall / cost.wall:.1f} times faster**; at most {at_once} calls at once; "
        + ("the same commits" if commits == serial_commits else "OTHER COMMITS"),
        f"one at a time: {serial}",
        "6 times faster; the same commits",
    )


def reviews(bench: Bench) -> Iterator[Row]:
    name, target = f"Approving {_REVIEWS} reviews", "10 times faster"
    if not bench.release:
        yield row(name, "needs --release", target=target)
        return

    def with_reviews(folder: str, program: tuple[str, ...]) -> Wiki:
        wiki = Wiki.build(bench.folder / folder, 100, 0, program)
        added = (meeting(wiki.cast, number, newcomer=True) for number in range(_REVIEWS))
        wiki.commit({each.path: each.text for each in added})
        wiki.fold("--all", notes=_REVIEWS)
        return wiki

    def waiting(wiki: Wiki) -> list[str]:
        listed = json.loads(run(wiki.root, *wiki.program, "review", "list", "--json"))
        return [review["id"] for review in listed if review["branch"]]

    ours = with_reviews("ours", WIKIFOLD)
    theirs = with_reviews("released", (str(bench.release), "-m", "wikifold"))
    opened, together = len(waiting(ours)), measure(ours.root, *WIKIFOLD, "review", "approve", "--all")
    each: list[Cost] = []
    while ids := waiting(theirs):
        each.append(measure(theirs.root, *theirs.program, "review", "approve", ids[0]))
    if waiting(ours) or ours.git("ls-files", "people") != theirs.git("ls-files", "people"):
        raise SystemExit("the two ways of approving did not make the same pages")
    wall, cpu = sum(cost.wall for cost in each), sum(cost.cpu for cost in each)
    yield row(
        name,
        f"{opened} open, `--all`: {together}; **{wall / together.wall:.1f} times faster**",
        f"the last release, {len(each)} commands: {wall:.1f} s, CPU {cpu:.1f} s",
        target,
    )


def background(bench: Bench) -> Iterator[Row]:
    """The later commits come while the first one's fold is still waiting for the model."""
    wiki = bench.wiki("wiki")
    run(wiki.root, *WIKIFOLD, "hook", "install")

    def commit(number: int) -> Cost:
        note = meeting(wiki.cast, wiki.meetings + number)
        (wiki.root / note.path).write_text(note.text)
        wiki.git("add", note.path)
        cost = measure(wiki.root, "git", "commit", "--quiet", "--message", "Add a note", env=server.env)
        time.sleep(4)
        return cost

    def is_folded() -> bool:
        status = json.loads(run(wiki.root, *WIKIFOLD, "status", "--json"))
        return not status["pending"] and status["background"]["state"] == "done"

    with serve_model(_SlowModel(30)) as server:
        costs, deadline = list(map(commit, range(REPEATS))), time.monotonic() + 300
        while not is_folded():
            if time.monotonic() > deadline:
                raise SystemExit("the background folds did not finish")
            time.sleep(2)
    yield row(
        "`git commit` of a note, with a model that takes 30 s",
        f"**{median(costs).wall:.2f} s**, CPU {median(costs).cpu:.2f} s, slowest {max(costs).wall:.2f} s",
        f"{len(server.requests)} calls folded all {REPEATS} notes in the background",
        "within 0.5 s",
    )


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    each.__name__.replace("_", "-"): each
    for each in (
        hooks,
        one_note,
        last_release,
        wiki_size,
        questions,
        model_call,
        real_model,
        many_notes,
        large_note,
        concurrency,
        reviews,
        background,
    )
}


def _growth(name: str, large: Cost, base_name: str, base: Cost) -> Row:
    ratios = f"**{large.wall / base.wall:.1f} times the time, {large.peak / base.peak:.1f} times the memory**"
    return row(name, f"{large}; {ratios}", f"{base_name}: {base}", "at most 12 times each")


def _reply(request: Request) -> Answer:
    """A line for each person who spoke."""
    turns = re.findall(r"^\[(\d+)\] (\w+ \w+): (.+)", request.body["messages"][-1]["content"], re.MULTILINE)
    return lines(*((int(number), "person", name, words) for number, name, words in turns))


class _SlowModel:
    def __init__(self, seconds: float = 1) -> None:
        self._seconds = seconds
        self.most_at_once = self._running = 0
        self._lock = threading.Lock()

    def __call__(self, request: Request) -> Answer:
        with self._lock:
            self._running += 1
            self.most_at_once = max(self.most_at_once, self._running)
        time.sleep(self._seconds)
        with self._lock:
            self._running -= 1
        return _reply(request)
