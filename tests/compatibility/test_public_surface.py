from public_surface import PINNED, surface


def test_nothing_that_was_public_has_gone_and_nothing_became_public_by_accident():
    promised, present = set(PINNED.read_text("utf-8").splitlines()), set(surface())
    assert sorted(promised - present) == [], "Programs may rely on these."
    assert sorted(present - promised) == [], "Make these private, or record them: python tests/public_surface.py"
