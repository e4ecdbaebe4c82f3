import pytest

from aether.mind import wording


@pytest.mark.parametrize(
    ("stem", "present", "past"),
    [
        ("open", "opens", "opened"),
        ("stab", "stabs", "stabbed"),
        ("carry", "carries", "carried"),
        ("play", "plays", "played"),
        ("wave", "waves", "waved"),
        ("fix", "fixes", "fixed"),
        ("take/takes/took", "takes", "took"),
    ],
)
def test_a_regular_verb_needs_only_its_stem(stem: str, present: str, past: str) -> None:
    template, cast = f"{{actor}} [{stem}] it.", {"actor": "Mara"}
    assert wording.render(template, cast, wording.TOLD) == f"Mara {present} it."
    assert wording.render(template, cast, wording.REMEMBERED, ("actor",)) == f"I {past} it."
