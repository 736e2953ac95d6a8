"""What the benchmarks share: ways to fill a site, and to read a process's costs."""

import json
import time
from collections.abc import Callable, Iterable
from typing import Any

import psutil

from tests.support.server import Site


def call(site: Site, function: str, *arguments: object) -> Any:
    """Return the result of a benchmarks' `module.function`, run on the database of `site`."""
    module = function.partition(".")[0]
    script = f"import json; from benchmarks import {module}; "
    script += f"print(json.dumps({function}(*{arguments!r})))"
    done = site.prepare().run("shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def cpu(processes: Iterable[psutil.Process]) -> float:
    """Return the processor seconds that `processes` have used."""
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def server_cpu(site: Site, work: Callable[[], object]) -> float:
    """Return the processor seconds that the server of `site` spends during `work`."""
    processes = site.processes()
    before = cpu(processes)
    work()
    return cpu(processes) - before


def megabytes(site: Site) -> float:
    """Return the resident memory of all the server's processes, shared pages counted in each."""
    return sum(process.memory_info().rss for process in site.processes()) / 2**20


def processor_seconds(work: Callable[[], object]) -> float:
    """Return the processor time that `work` takes in this process."""
    start = time.process_time()
    work()
    return time.process_time() - start


def seconds(work: Callable[[], object]) -> float:
    """Return how long `work` takes on the clock."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
