"""Where trials run: here, on local processes, or on a Dask cluster. Each gives outcomes as they come."""

import pickle
import sys
import sysconfig
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from types import ModuleType

import cloudpickle
import loky

from aether import AetherValidationError
from aether.experiments.trials import Experiment, Outcome, Trial

SECONDS_TO_CONNECT = 10
IDLE_SECONDS = 10
"""After this a local worker with nothing to do ends, so none outlives a sweep that was killed."""

Outcomes = Generator[Outcome, None, None]


def packed(experiment: Experiment) -> bytes:
    """Code from files that are not installed goes along if it can, so that a worker needs no copy of them."""
    sent_anyway = cloudpickle.list_registry_pickle_by_value()
    with suppress(Exception), ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name not in sent_anyway and _is_the_users(name, module):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(experiment))
    try:
        return bytes(cloudpickle.dumps(experiment))
    except Exception as error:
        raise AetherValidationError(
            f"The sweep cannot be sent to a worker: {error}. Open files, locks and worlds must be made inside `build`."
        ) from None


def _is_the_users(name: str, module: object) -> bool:
    about = vars(module) if type(module) is ModuleType else {}
    file = about.get("__file__")
    installed = not file or "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    return not installed and about["__name__"] == name and name.partition(".")[0] != "aether"


def here(experiment: Experiment, trials: Sequence[Trial]) -> Outcomes:
    yield from map(experiment.run, trials)


def on_processes(experiment: bytes, trials: Sequence[Trial], count: int) -> Outcomes:
    """A process that dies takes the others' runs with it, so each of those is tried again alone."""
    waiting = deque(trials)
    while waiting:
        lost = yield from _until_one_dies(experiment, waiting, count)
        for trial in lost:
            if count == 1 or (yield from _until_one_dies(experiment, deque([trial]), 1)):
                yield Outcome.failure(trial, "The process that ran it died.")


def _until_one_dies(experiment: bytes, waiting: deque[Trial], count: int) -> Generator[Outcome, None, list[Trial]]:
    pool = loky.ProcessPoolExecutor(min(count, len(waiting)), timeout=IDLE_SECONDS)
    running: dict[Future[Outcome], Trial] = {}
    try:
        while waiting or running:
            while waiting and len(running) < count:
                future = pool.submit(_run, experiment, waiting[0])
                running[future] = waiting.popleft()
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                yield done.result()
                del running[done]
    except BrokenExecutor:
        pass
    finally:
        pool.shutdown(kill_workers=True)
    return list(running.values())


def on_cluster(experiment: bytes, trials: Sequence[Trial], address: str) -> Outcomes:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise AetherValidationError('A cluster needs Dask. In the checkout, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AetherValidationError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        # As a task and not scattered, so that the scheduler can give it out again when a worker is lost.
        shared = client.submit(bytes, experiment, pure=False)
        futures = {client.submit(_run, shared, trial, pure=False): trial for trial in trials}
        for future in as_completed(list(futures), loop=client.loop):
            trial = futures.pop(future)
            try:
                yield future.result()
            except KilledWorker:
                yield Outcome.failure(trial, "The process that ran it died.")
            except Exception as error:
                raise AetherValidationError(
                    f"The cluster stopped working: {error!r}. Finished runs are kept."
                ) from None


def _run(experiment: bytes, trial: Trial) -> Outcome:
    try:
        unpacked: Experiment = pickle.loads(experiment)
    except Exception as error:
        return Outcome.failure(trial, f"The worker lacks code that the sweep needs: {error!r}")
    return unpacked.run(trial)
