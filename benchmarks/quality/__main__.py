"""Measure wikifold beside its baselines: `python -m benchmarks.quality CORPUS`."""

import argparse
import importlib
import pkgutil
from pathlib import Path
from types import ModuleType

from benchmarks.quality.common import SPLITS, table


def find_areas() -> dict[str, ModuleType]:
    """An area is a module of this package that has `run(corpus, split)`."""
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: importlib.import_module(f"{__package__}.{name}") for name in names if name != "__main__"}
    return {name: module for name, module in modules.items() if hasattr(module, "run")}


def main() -> None:
    areas = find_areas()
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds the public test material")
    parser.add_argument("--only", choices=areas, action="append", help="run this area alone; repeatable")
    parser.add_argument("--split", choices=SPLITS, default="held-out", help="tune on `tune` only")
    options = parser.parse_args()
    if not options.corpus.is_dir():
        parser.error(f"{options.corpus} is not a folder")
    for name in options.only or areas:
        rows = areas[name].run(options.corpus, options.split)
        print(f"## {name} ({options.split})\n\n{table(rows)}\n", flush=True)


if __name__ == "__main__":
    main()
