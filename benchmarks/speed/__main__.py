"""Time wikifold against its targets: `python -m benchmarks.speed`."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.quality.common import Row, table
from benchmarks.speed.rows import ROWS, Bench


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", choices=ROWS, action="append", help="run this row alone; repeatable")
    parser.add_argument(
        "--synto", type=Path, metavar="PATH", help="the synto program, in its own environment"
    )
    parser.add_argument(
        "--synto-wiki", type=Path, metavar="DIR", help="keep synto's filled wiki for next time"
    )
    parser.add_argument("--real-model", metavar="NAME", help="a model of the Ollama at WIKIFOLD_API_BASE")
    parser.add_argument("--release", type=Path, metavar="PATH", help="a Python that has the last release")
    options = parser.parse_args()
    if options.synto and not options.synto.is_file():
        parser.error(f"{options.synto} is not a program")
    synto = options.synto and options.synto.absolute()
    release = options.release and options.release.absolute()
    rows: list[Row] = []
    for name in options.only or ROWS:
        print(f"{name} (load {os.getloadavg()[0]:.1f})", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            rows += ROWS[name](Bench(Path(folder), synto, options.synto_wiki, options.real_model, release))
    print(table(rows))


if __name__ == "__main__":
    main()
