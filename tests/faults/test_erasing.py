"""What `erase` reaches, what it spares, and that it is one write."""

import pytest
from fault_tools import FailingStore, Injected
from minds_house import House

from aether import Fact
from aether.cli import main
from aether.repositories import SQLiteStore

WORDS = 'My "safe" word is Quince.'


@pytest.fixture
def house(tmp_path):
    house = House(store=FailingStore(SQLiteStore(tmp_path / "house.db")))
    with house.aether:
        yield house


@pytest.fixture
def on_disk(tmp_path):
    return lambda word: any(word.encode() in file.read_bytes().lower() for file in tmp_path.iterdir())


def spread(house):
    """Arthur tells Mara, and the words find their way into every kind of text."""
    claim, people = Fact.proposition(WORDS), house.world.characters
    house.tell("arthur", "mara", claim, topic="Listen closely.")
    house.go("mara", "study")
    house.tell("mara", "colin", claim)
    house.tell("colin", "dora", claim)
    house.do("dora", "speak", topic=f"Guess what?  {WORDS.upper()}")
    people["edith"].learn(WORDS)
    people["edith"].add_goal(f"Tell nobody that {WORDS}")
    people["dora"].add_secret(claim)
    people["arthur"].knowledge.reject(WORDS)
    people["colin"].remember('My "safe" word is quincefruit.')
    house.save()
    people["colin"].pin_fact(f"Mara: {WORDS}")  # still pending


def test_a_failed_erase_changes_nothing(house):
    house.do("arthur", "speak", topic=WORDS)
    before, revision = house.world.digest(), house.aether.list_worlds()[0].revision
    house.aether.store.arm(1, writes_only=True)
    with pytest.raises(Injected):
        house.aether.erase(house.world, "mara", "mem_1")
    assert house.world.digest() == house.aether.load_world(house.world.id).digest() == before
    house.aether.erase(house.world, "mara", "mem_1")
    assert house.aether.list_worlds()[0].revision == revision + 1


def test_everywhere_reaches_retellings_beliefs_goals_secrets_rulings_and_pins(house, on_disk):
    spread(house)
    house.aether.erase(house.world, "mara", "mem_1", everywhere=True)
    assert not on_disk("quince.") and not on_disk("listen closely")
    assert not any("quince" in house.everything_in(who).replace("'quince'", "") for who in ("mara", "edith", "dora"))
    assert house.recalled("colin", "safe word") == ['My "safe" word is quincefruit.']
    assert house.world.digest() == house.aether.load_world(house.world.id).digest()
    assert house.aether.tick(house.world, 30).ticks == 30


def test_otherwise_other_memories_and_pins_are_spared(house):
    spread(house)
    house.aether.erase(house.world, "mara", "mem_1")
    assert "Listen" not in house.memories("arthur")[0]
    assert house.believed("colin", None, WORDS) and house.believed("edith", None, WORDS)
    assert house["colin"].memory.pinned[0].text == f"Mara: {WORDS}"


def test_the_command_line_erases_everywhere(house, on_disk, tmp_path):
    spread(house)
    assert main(["mind", str(tmp_path / "house.db"), "mara", "erase", "mem_1", "--yes", "--everywhere"]) == 0
    assert not on_disk("quince.")


def test_a_structured_fact_outlives_the_sentence_that_told_it(house):
    house.do("arthur", "speak", claim=Fact("vault", "word", "quince"))
    house.aether.erase(house.world, "mara", "mem_1", everywhere=True)
    assert "quince" not in house.memories("edith")[0]
    assert (house.believed("mara", "vault", "word"), house.believed("edith", "vault", "word")) == (None, "quince")


def test_a_memory_that_is_still_pending_is_erased_with_its_corrections(house, on_disk):
    memory = house.world.characters["mara"].memory
    noted = house.world.characters["mara"].remember("The word is medlar.")
    memory.correct(noted.id, WORDS)
    house.aether.erase(house.world, "mara", noted.id)
    assert not on_disk("quince") and not on_disk("medlar")


@pytest.mark.parametrize(
    ("said", "kept", "quoting"),
    [("art", "The party is at six", "No art today"), ("鍵", "Дверь открыта", "この鍵です"), ("да", "Вода", "Ну да")],
)
def test_a_turn_that_only_resembles_the_words_is_spared(house, said, kept, quoting):
    session = house.world.create_session()
    for line in (said, kept, quoting):
        house.aether.interact(house.world, session, f'say "{line}"', "mara")
    house.aether.erase(house.world, "mara", "mem_1")
    assert [each.message for each in session.history.interactions] == ["[erased]", f'say "{kept}"', "[erased]"]
    assert kept in session.history.interactions[1].result.text
