"""Same seed, same story."""

import os
import subprocess
import sys

from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules

TICKS = 420
RUN = f"""
from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules
aether = Aether(seed=7).use(*standard_modules())
world = load_scenario(aether, "town")
aether.tick(world, {TICKS})
print(world.digest())
"""


def town(aether):
    return load_scenario(aether.use(*standard_modules()), "town")


def digest_after(aether, stretches, *, reloading=False):
    world = town(aether)
    for ticks in stretches:
        aether.tick(world, ticks)
        world = aether.load_world(world.id) if reloading else world
    return world.digest()


def test_processes_hash_seeds_stores_and_resumption_agree(tmp_path):
    others = [
        subprocess.Popen(
            [sys.executable, "-c", RUN], env={**os.environ, "PYTHONHASHSEED": seed}, stdout=subprocess.PIPE, text=True
        )
        for seed in ("1", "2")
    ]
    expected = digest_after(Aether(seed=7), [TICKS])
    assert digest_after(Aether(seed=7), [1] * 60 + [12] * 30, reloading=True) == expected
    with Aether.sqlite(tmp_path / "save", seed=7) as aether:
        assert digest_after(aether, [1, 58, 200, 161], reloading=True) == expected
    assert [each.communicate(timeout=120)[0].strip() for each in others] == [expected] * 2


def test_a_resumed_run_matches_across_days_of_forgetting(tmp_path):
    with Aether.sqlite(tmp_path / "save", seed=3) as aether:
        assert digest_after(aether, [1500, 1000, 600], reloading=True) == digest_after(Aether(seed=3), [3100])


def test_another_seed_tells_another_story():
    def story(seed):
        aether = Aether(seed=seed)
        return [(event.minute, event.actor_id, event.type) for event in aether.tick(town(aether), 120).events]

    assert story(1) == story(1) != story(2)
