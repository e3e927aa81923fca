"""synto 0.8.0, run from its own environment, with its wiki filled through its own pipeline."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.material import Cast, Meeting
from benchmarks.speed.measure import Cost, measure, run
from tests.support.model import Answer, Request

# It writes a page for the note, and one for each concept of it.
_CONCEPTS_PER_NOTE = 8


@dataclass(frozen=True)
class Synto:
    program: Path
    root: Path

    @classmethod
    def create(cls, program: Path, root: Path, provider: str, url: str, model: str) -> "Synto":
        settings = {"provider_name": provider, "provider_url": url, "fast_model": model, "heavy_model": model}
        (root / "synto").mkdir(parents=True)
        (root / "synto/config.toml").write_text("".join(f'{k} = "{v}"\n' for k, v in settings.items()))
        synto = cls(program, root)
        run(root, str(program), "init", "vault", env=synto._env)
        return synto

    @property
    def pages(self) -> int:
        return len(list((self.root / "vault/wiki").rglob("*.md")))

    def fill(self, pages: int, kept: Path | None) -> None:
        """That takes minutes, so a copy is left in the folder `kept`, and used if it is there."""
        vault = self.root / "vault"
        if kept and kept.exists():
            settings = (vault / "synto.toml").read_bytes()  # They name this run's endpoint.
            shutil.rmtree(vault)
            shutil.copytree(kept, vault)
            (vault / "synto.toml").write_bytes(settings)
            return
        cast = Cast.of(pages)
        entries = [
            f"- {name} ({organisation}) joined the call.\n" for name, organisation in cast.people.items()
        ]
        entries += [f"- {name} (supplier) sent a quote.\n" for name in cast.organisations]
        for number in range(pages // (_CONCEPTS_PER_NOTE + 1)):
            own = entries[number * _CONCEPTS_PER_NOTE : (number + 1) * _CONCEPTS_PER_NOTE]
            (vault / f"raw/earlier-{number}.md").write_text(f"# Call {number}\n\n{''.join(own)}")
        self._run()
        if kept:
            shutil.copytree(vault, kept)

    def fold(self, meeting: Meeting) -> Cost:
        (self.root / "vault/raw" / Path(meeting.path).name).write_text(meeting.text)
        return self._run()

    def _run(self) -> Cost:
        command = (str(self.program), "run", "--vault", ".", "--auto-approve")
        return measure(self.root / "vault", *command, env=self._env)

    @property
    def _env(self) -> dict[str, str]:
        return {"XDG_CONFIG_HOME": str(self.root)}


def reply(request: Request) -> Answer:
    """The least that a model could answer: the people of a note, or a short article on one."""
    if article := re.search(r'Write the wiki article: "(.+)"', request.prompt):
        content = f"## Overview\n\n{article[1]} takes part in the meetings and reports on current work."
        return Answer(json.dumps({"title": article[1], "content": content, "tags": ["meetings"]}))
    names = re.findall(r"^- ([A-Z]\w+ [A-Z]\w+) \(", request.prompt, re.MULTILINE)
    concepts = [{"name": name, "aliases": []} for name in names]
    analysis = {
        "summary": "Minutes of a call.",
        "concepts": concepts,
        "suggested_topics": [],
        "quality": "high",
    }
    return Answer(json.dumps(analysis))
