import pytest


@pytest.fixture(autouse=True)
def _told_how_to_rerun(request):
    if "seed" in request.fixturenames:
        seed, test = request.getfixturevalue("seed"), f"{request.node.location[0]}::{request.node.originalname}"
        print(f"Seed {seed}. To run it again: AETHER_SEED={seed} pytest {test}")
