"""Runs the benchmarks that are named, or all of them. Each is a module here that has a `run`."""

import argparse
import os
import time
from importlib import import_module
from pathlib import Path

from tables.common.platforms import raise_file_limit

# As the site's own command does. Spare threads would spin, and count as processor time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
raise_file_limit(10_240)  # Each page of a crowd has two connections.

NAMES = sorted(
    file.stem.replace("_", "-")
    for file in Path(__file__).parent.glob("[!_]*.py")
    if "\ndef run(" in file.read_text()
)

parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--quick", action="store_true", help="use small samples")
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(NAMES)}")

for name in options.names or NAMES:
    print(f"\n== {name}", flush=True)
    start = time.perf_counter()
    import_module(f"benchmarks.{name.replace('-', '_')}").run(options.quick)
    print(f"({name} took {time.perf_counter() - start:.0f} s)", flush=True)
