"""A real Dask scheduler and its workers, on loopback. Each ends by itself if it is left behind."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def cluster(folder, count, watching=lambda: None):
    """Yields the address, and the workers by process id. `watching` is called twenty times a second."""
    about, dask = folder / "scheduler.json", [sys.executable, "-m", "dask"]
    loopback = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        about,
    ]
    alone = [
        "--no-nanny",
        "--nthreads",
        "1",
        "--death-timeout",
        "60",
        "--lifetime",
        "900s",
        "--local-directory",
        folder,
    ]
    with ExitStack() as stack, (folder / "dask.log").open("a") as log:

        def start(*arguments):
            process = subprocess.Popen(
                [*dask, *arguments], stderr=log, cwd=folder, env=os.environ | {"ON_CLUSTER": "1"}
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", *loopback, "--port", "0", "--idle-timeout", "120s")
        workers = {each.pid: each for each in (start("worker", *loopback, *alone) for _ in range(count))}
        address, deadline = None, time.monotonic() + 120
        while address is None or (folder / "dask.log").read_text().count("Registered to") < count:
            assert time.monotonic() < deadline, (folder / "dask.log").read_text()
            time.sleep(0.1)
            with suppress(OSError, ValueError):
                address = json.loads(about.read_text())["address"]
        done = threading.Event()
        stack.callback(done.set)
        threading.Thread(target=lambda: [watching() for _ in iter(lambda: done.wait(0.05), True)], daemon=True).start()
        yield address, workers
