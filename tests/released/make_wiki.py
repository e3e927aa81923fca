"""Writes the fixture in e01d987/ with that release: `python make_wiki.py PATH/TO/ITS/wikifold`.

The fixture is what the release wrote, so it is made again only to add to it, and never with a later one.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FIXTURE = Path(__file__).with_name("e01d987")

PAGES = {
    "people/edda-brandvold.md": "---\nname: Edda Brandvold\n---\n\n# Verified facts\n\n"
    "- Runs the hatchery.\n\n# Interactions\n",
    "people/ruben-achterberg.md": "---\nname: Ruben Achterberg\n---\n\n# Interactions\n",
    "people/katherine-oyelaran.md": "---\nname: Katherine Oyelaran\n---\n\n# Interactions\n",
    "people/milan-prochazka.md": "---\nname: Milan Prochazka\n---\n\nMet at the seaweed fair.\n",
    "entities/skarv-kelp.md": "---\nname: Skarv Kelp\n---\n\n# Observation log\n",
}


def minutes(title, said, *more):
    turns = [f"{name.partition(' (')[0]}: {words}" for name, words in said.items()]
    rows = "".join(f"- {row}\n" for row in (*turns, *more))
    return f"# {title}\n\nAttendees: {', '.join(said)}\n\n## Notes\n\n{rows}"


def standup(date, words):
    return f"\n## {date}\n\nAttendees: Ruben Achterberg\n\n- Ruben Achterberg: {words}\n"


CAPTIONS = """WEBVTT

00:00:01.000 --> 00:00:06.000
<v Edda Brandvold>We moved the seed lines to the north mooring on Tuesday.

00:00:07.000 --> 00:00:12.000
<v Ruben Achterberg>I will order 40 new buoys before the spring tide.
"""
CHAT = [
    {"role": "user", "name": name, "timestamp": "2025-02-11T09:00:00Z", "content": words}
    for name, words in (
        ("Edda Brandvold", "We decided to rinse the spools in filtered seawater from now on."),
        ("Ruben Achterberg", "I replaced the pump in tank 3 this morning."),
    )
]


class Maker:
    def __init__(self, root, wikifold):
        self.root, self.wikifold, self.minute = root, wikifold, 0

    def run(self, *command):
        self.minute += 1
        when = f"2025-04-01T{9 + self.minute // 60:02}:{self.minute % 60:02}:00+00:00"
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        env |= {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when, "TZ": "UTC"}
        return subprocess.run(command, cwd=self.root, env=env, check=True, stdout=subprocess.PIPE).stdout

    def tool(self, *args):
        return self.run(self.wikifold, *args)

    def commit(self, files):
        """The hook folds it."""
        for name, text in files.items():
            (self.root / name).write_text(text)
        self.run("git", "add", "--", *files)
        self.run("git", "commit", "--quiet", "-m", f"Write {next(iter(files))}")

    def decide(self, verdict, note):
        reviews = json.loads(self.tool("review", "list", "--json"))
        self.tool("review", verdict, next(review["id"] for review in reviews if review["note"] == note))

    def note(self, name, *parts):
        self.commit({f"inbox/{name}.md": minutes(*parts)})
        return f"inbox/{name}.md"


def write_history(wiki):
    wiki.run("git", "init", "--quiet", "--initial-branch=main")
    wiki.run("git", "config", "user.name", "Tester")
    wiki.run("git", "config", "user.email", "tester@example.org")
    wiki.tool("init", "--theme", "Rope fouling")
    wiki.commit(PAGES)
    wiki.tool("hook", "install")
    edda, ruben = "Edda Brandvold (Skarv Kelp)", "Ruben Achterberg"

    # What is over: folds of each kind of note, an alias, a no, a summary and a retraction.
    wiki.note(
        "2025-02-03-harvest",
        "Harvest plan",
        {edda: "We decided to harvest the outer lines in May.", ruben: "I repaired the winch on the barge."},
        "Rope fouling doubled on the shallow lines after the warm week.",
    )
    wiki.commit({"inbox/2025-02-07-mooring.vtt": CAPTIONS})
    wiki.commit({"inbox/hatchery-chat.json": json.dumps(CHAT, indent=1) + "\n"})
    rolling = "# Barge standup\n" + standup("2025-02-12", "I fitted a second bilge pump to the barge.")
    rolling += standup("2025-02-19", "I moved the barge to the inner harbour for painting.")
    wiki.commit({"inbox/barge-standup.md": rolling})
    said = {"Kate Oyelaran": "I finished the iodine tests on 12 dried samples."}
    wiki.decide("approve", wiki.note("2025-02-20-lab", "Lab visit", said))
    said = {"Pontus Wikander": "I delivered 30 anchors to the quay."}
    wiki.decide("reject", wiki.note("2025-02-21-anchors", "Anchor delivery", said))
    wiki.tool("distill", "people/edda-brandvold.md")
    wiki.decide("approve", "people/edda-brandvold.md")
    said = {ruben: "I cancelled the contract with the smokehouse."}
    wiki.tool("retract", wiki.note("2025-02-24-smokehouse", "Smokehouse", said))

    # What is still open.
    wiki.note("2025-03-03-dryer", "Dryer trial", {"Sunniva Tangen": "I tested the solar dryer on 5 batches."})
    wiki.note("2025-03-04-racks", "Rack order", {"Sunniva Tangen": "I ordered 18 steel racks for the shed."})
    wiki.note("2025-03-05-nets", "Net repair", {"R. Achterberg": "I patched the nets on the east raft."})
    wiki.note("2025-03-06-fair", "Fair debrief", {"Milan Prochazka": "I signed up 9 chefs for the tasting."})
    wiki.note("2025-03-07-board", "Board", {edda: "We signed a term sheet with the harbour fund on Monday."})
    wiki.note("2025-03-10-permit", "Permit", {ruben: "I filed the permit for 4 new rafts."})
    wiki.tool(
        "fold", wiki.note("2025-03-10-permit", "Permit", {ruben: "I filed the permit for 6 new rafts."})
    )


def store(wiki):
    """The history as a stream for `git fast-import`, and what `hook install` put in `.git`."""
    (FIXTURE / "hooks").mkdir(parents=True, exist_ok=True)
    (FIXTURE / "wiki.stream").write_bytes(wiki.run("git", "fast-export", "--branches"))
    git_dir = wiki.root / ".git"
    python = re.search(r"^python=(.+)$", (git_dir / "hooks/wikifold.sh").read_text(), re.MULTILINE)[1]
    hooks = (f"hooks/{hook.name}" for hook in (git_dir / "hooks").iterdir() if hook.suffix != ".sample")
    for name in (*hooks, "info/attributes", "config"):
        (FIXTURE / name).parent.mkdir(exist_ok=True)
        (FIXTURE / name).write_text((git_dir / name).read_text().replace(python, "@PYTHON@"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        maker = Maker(Path(folder), str(Path(sys.argv[1]).absolute()))
        write_history(maker)
        store(maker)
