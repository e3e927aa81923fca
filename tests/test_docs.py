import dataclasses
import re
import runpy
from pathlib import Path

from wikifold.config import Config

ROOT = Path(__file__).parents[1]


def test_the_command_reference_is_current():
    generator = runpy.run_path(str(ROOT / "docs/generate_commands.py"))
    assert generator["PAGE"].read_text("utf-8") == generator["render"](), "run `make docs`"


def test_every_setting_is_documented():
    page = (ROOT / "docs/configuration.md").read_text("utf-8")
    keys = (field.name.replace("self_names", "self") for field in dataclasses.fields(Config))
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_links_between_pages_lead_somewhere():
    broken = [
        (page.name, target)
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
        for target in re.findall(
            r"\]\(([\w./-]+)(?:#[\w-]+)?\)", re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
        )
        if not (page.parent / target).exists()
    ]
    assert broken == []
