import pytest
from minds_house import House, key_in
from pydantic import BaseModel

from aether import AetherModule, Fact, NotFoundError
from aether.cognition import MemoryCategory, MemoryType
from aether.modules.base import event


class Nothing(BaseModel):
    pass


class Deeds(AetherModule):
    name = "deeds"

    def register(self, registry):
        for verb, category, importance in (("stab", "combat", 0.95), ("vow", "quest", 0.5), ("weep", "emotional", 0.3)):
            registry.actions.register(verb, self.name, Nothing, lambda w, a: [event(w, a.actor_id, a.data.type)])
            wording = f"{{actor}} [{verb}] horribly."
            registry.events.register(
                verb, self.name, Nothing, wording=wording, importance=importance, category=category
            )


def test_play_gives_every_type_of_memory(house: House) -> None:
    def latest(who: str) -> MemoryType:
        return house[who].memory.episodic[-1].type

    house.do("mara", "pick_up_item", item_id="key")
    assert (latest("mara"), latest("arthur")) == ("experienced", "observed")
    house.tell("mara", "arthur", Fact("will", "heir", "mara"))
    assert (latest("mara"), latest("arthur")) == ("experienced", "learned")
    house.read("mara", Fact("will", "date", "May"))
    assert latest("mara") == "learned"
    house.tell("arthur", "mara", key_in("attic"))
    assert latest("mara") == "inferred"
    house.wait(days=5)
    assert house["arthur"].memory.get("mem_1").type == "forgotten"


def test_play_gives_every_category_of_memory(house: House) -> None:
    house.aether.use(Deeds())
    for verb in ("stab", "vow", "weep", "search_location"):
        house.do("mara", verb)
    house.do("mara", "speak", topic="Good day.")
    house.go("mara", "study")
    categories = [memory.category for memory in house["arthur"].memory.episodic]
    assert categories == ["combat", "quest", "emotional", "discovery", "social", "environmental"]
    assert set(categories) == set(MemoryCategory)


def test_a_memory_says_who_where_when_and_from_what_event(house: House) -> None:
    house.do("mara", "say_to", target_character_id="arthur", topic="Good day.")
    (memory,) = house["edith"].memory.episodic
    assert (memory.owner_id, memory.participant_ids, memory.location_ids) == ("edith", ["mara", "arthur"], ["hall"])
    assert (memory.minute, memory.source_event_ids) == (480, [house.world.events.latest(1)[0].id])


def test_importance_halves_each_day_and_what_falls_below_the_line_is_counted(house: House) -> None:
    house.do("mara", "pick_up_item", item_id="key")
    for strength in (0.25, 0.125, 0.0625):
        house.wait(days=1)
        assert house["mara"].memory.get("mem_1").strength == pytest.approx(strength)
    assert house["mara"].memory.forgotten_count == 0
    assert house.recalled("mara", "key")
    house.wait(days=1)
    assert (house["mara"].memory.forgotten_count, house.recalled("mara", "key")) == (1, [])
    assert [memory.perspective for memory in house["mara"].memory.forgotten()] == ["I picked up the key."]


def test_rehearsed_pinned_important_and_emotional_memories_last(house: House) -> None:
    house.do("mara", "pick_up_item", item_id="key")
    house["edith"].memory.pin("mem_1")
    house["colin"].remember("A grave matter.", importance=0.9)
    house["colin"].remember("A small hurt.", importance=0.3, emotional_weight=0.8)
    house["colin"].remember("A small thing.", importance=0.3)
    house.wait(days=2)
    assert house["arthur"].memory.rehearse("mem_1").strength == 0.5
    house.wait(days=4)
    assert [len(house.memories(who)) for who in ("mara", "arthur", "edith")] == [0, 1, 1]
    assert house.memories("colin") == ["A grave matter.", "A small hurt."]
    house.wait(500_000)
    assert house["edith"].memory.get("mem_1").strength == 0.5
    assert house.memories("arthur") == house.memories("colin") == []


def test_a_character_can_have_its_own_rate_of_forgetting(house: House) -> None:
    house["arthur"].configure(memory_half_life=10)
    house.do("mara", "pick_up_item", item_id="key")
    house.wait(60)
    assert (len(house.memories("arthur")), len(house.memories("edith"))) == (0, 1)


def test_working_memory_holds_seven_chunks_and_takes_back_what_is_rehearsed(house: House) -> None:
    for number in range(10):
        house.do("mara", "speak", topic=f"Remark {number}.")
    assert [chunk.id for chunk in house["arthur"].memory.working] == [f"mem_{n}" for n in range(4, 11)]
    house["arthur"].memory.rehearse("mem_1")
    assert [chunk.id for chunk in house["arthur"].memory.working] == [f"mem_{n}" for n in (5, 6, 7, 8, 9, 10, 1)]
    assert house["edith"].memory.working[-1].id == "mem_10"


def test_four_episodes_fold_into_lore_that_cites_them_and_outlasts_them(house: House) -> None:
    for number in range(4):
        assert house["arthur"].memory.semantic == []
        house.do("mara", "speak", topic=f"Remark {number}.")
    (piece,) = house["arthur"].memory.semantic
    assert piece.source_memory_ids == house["arthur"].memory.consolidated_ids == ["mem_1", "mem_2", "mem_3", "mem_4"]
    house.wait(days=5)
    (faded,) = house["arthur"].memory.semantic
    assert faded.statement == "I remember 4 exchanges with Mara, though the details are gone."
    assert "Remark 0" in house["arthur"].memory.get(faded.source_memory_ids[0]).summary


def test_consolidating_by_hand(house: House) -> None:
    assert house["mara"].memory.consolidate() is None
    house.do("mara", "pick_up_item", item_id="key")
    assert house["mara"].memory.consolidate().source_memory_ids == ["mem_1"]
    assert house["mara"].memory.consolidated_ids == ["mem_1"]


def test_a_pinned_fact_is_replaced_by_its_key_and_is_in_every_pack(house: House) -> None:
    house["mara"].pin_fact("Her name is Mara.", key="name")
    house["mara"].pin_fact("Her name is Maria.", key="name")
    assert house["mara"].recall_pack("weather").pinned == ["Her name is Maria."]
    house["mara"].unpin_fact("name")
    assert house["mara"].recall_pack("weather").pinned == []
    with pytest.raises(NotFoundError, match="'name'"):
        house["mara"].unpin_fact("name")


def test_something_from_nine_days_ago_comes_with_its_age(house: House) -> None:
    house.aether.use(Deeds())
    house.do("arthur", "stab")
    house.wait(days=9)
    house.do("arthur", "speak", topic="I stab nobody.")
    assert {memory.age for memory in house["mara"].recall("horribly")} == {"9 days ago"}
    pack = house["mara"].recall_pack("horribly nobody")
    assert sorted(pack.episodic_lines) == sorted(pack.recent)
    assert pack.recent[0].endswith("(9 days ago)")
    assert pack.recent[1] == "I heard Arthur say, “I stab nobody.”"


def test_a_pack_draws_on_goals_and_relationships_and_changes_nothing(house: House) -> None:
    house["mara"].add_goal("Get the key")
    house.do("arthur", "pick_up_item", item_id="key")
    house.do("edith", "say_to", target_character_id="mara", topic="Good day.")
    digest = house.world.digest()
    pack = house["mara"].recall_pack()
    assert pack.goal_relevant == ["I saw Arthur pick up the key."]
    assert pack.relationship_colored == ["Edith said to me, “Good day.”"]
    assert house.world.digest() == digest


def test_the_murder_is_recalled_a_day_and_a_thousand_trifles_later() -> None:
    house = House()
    house.aether.use(Deeds())
    house.do("arthur", "stab")
    for number in range(1000):
        house.do("arthur", "speak", topic=f"Trifle {number}.")
        house.world.clock.advance(2)
    assert house.recalled("mara", "")[0] == house.recalled("mara", "who stabbed?")[0] == "I saw Arthur stab horribly."


def test_hot_state_stays_bounded_while_the_history_stays_whole() -> None:
    house, sizes, places = House(), [], ["hall"]
    for day in range(30):
        house.do("arthur", "pick_up_item", item_id="key")
        house.do("arthur", "speak", claim=Fact("weather", f"on day {day}", "wet"))
        house.go("arthur", "study", "hall")
        house.do("arthur", "drop_item", item_id="key")
        places += ["arthur", "hall"]
        for _ in range(4):
            house.wait(360)
        sizes.append(house.world._tables.journal.state.size())
    assert sizes[29] == sizes[14]
    assert [value for value, _ in house.history("mara")] == places
    assert house.history("mara", "weather", "on day 0") == [("wet", "abandoned")]
