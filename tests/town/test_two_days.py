"""Pennyford, left to itself for two days."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import pytest

from aether import Aether, World, WorldEvent
from aether.content import load_scenario
from aether.core.facts import BeliefStatus, Source

PARTY = ("the lantern party", "venue")
DAY = 1440


class Run(NamedTuple):
    world: World
    timeline: list[tuple[int, WorldEvent]]
    """Each event, with the minute of the run in which it happened."""

    def events(self, *types: str) -> list[WorldEvent]:
        return [event for _, event in self.timeline if event.type in types]

    def claims(self) -> list[tuple[WorldEvent, tuple]]:
        """An invitation says where the gathering is."""
        spoken = (
            (event, event.data.attributes.get("gathering" if event.type == "invited" else "claim"))
            for _, event in self.timeline
        )
        return [(event, (claim["subject"], claim["attribute"], claim["value"])) for event, claim in spoken if claim]


@pytest.fixture(scope="module")
def run() -> Run:
    aether = Aether(seed=7)
    world = load_scenario(aether, "town")
    return Run(world, [(minute, event) for minute in range(2 * DAY) for event in aether.tick(world, 1).events])


def test_twenty_five_people_all_remember_and_believe(run: Run) -> None:
    assert len(run.world.characters) == 25
    for person in run.world.characters.values():
        assert person.memory.episodic and person.knowledge.beliefs, person.name


def test_every_status_and_source_of_belief_occurs(run: Run) -> None:
    beliefs = [belief for person in run.world.characters.values() for belief in person.knowledge.all()]
    assert {belief.status for belief in beliefs} == set(BeliefStatus)
    assert {belief.source for belief in beliefs} == set(Source)


def test_errands_complete_and_fail(run: Run) -> None:
    world, people = run.world, run.world.characters
    assert [goal.description for goal in people["greta"].goals.completed] == ["Collect the new rivets"]
    assert world.items["rivets"].state.location_id == "boatyard"
    assert [goal.description for goal in people["cuthbert"].goals.failed] == ["Find those spectacles"]
    assert not people["cuthbert"].has_item("spectacles")


def test_someone_refuses(run: Run) -> None:
    assert run.events("dialogue_refused", "request_refused")


def test_someone_lies_and_is_believed(run: Run) -> None:
    lies = [(event, claim) for event, claim in run.claims() if event.data.attributes.get("truthfulness") == "lie"]
    assert any(
        belief.value == value and event.actor_id in belief.tellers
        for event, (subject, attribute, value) in lies
        for listener in event.target_ids
        for belief in run.world.characters[listener].belief_history(subject, attribute)
    )


def test_the_thief_steals_unseen_and_is_suspected(run: Run) -> None:
    theft = next(event for event in run.events("item_picked_up") if event.data.attributes["item_id"] == "cup")
    assert theft.witnessed_by == ["silas"]
    [suspicion] = run.world.characters["agnes"].belief_history("cup", "taken_by")
    assert suspicion.value == "silas"
    assert Source.INFERRED in {reason.source for reason in suspicion.evidence}


def test_word_of_the_party_reaches_most_people_and_only_through_conversations(run: Run) -> None:
    heard, tellings = {"rosa"}, set()
    for event, claim in run.claims():
        if claim[:2] == PARTY:
            assert event.actor_id in heard, f"{event.actor_id} spoke of the party before hearing of it"
            heard.update(event.witnessed_by)
            tellings.update((event.actor_id, listener) for listener in event.witnessed_by)
    beliefs = {who: belief for who, person in run.world.characters.items() if (belief := person.belief(*PARTY))}
    assert len(beliefs) > 25 / 2
    assert set(beliefs) <= heard
    chains = [(*belief.tellers, who) for who, belief in beliefs.items() if who != "rosa"]
    assert all(chain[0] == "rosa" and set(pairwise(chain)) <= tellings for chain in chains)
    assert max(map(len, chains)) > 2, "nobody passed it on"


def test_nobody_stands_idle_and_everybody_sleeps_at_home(run: Run) -> None:
    work = Counter((event.actor_id, minute // DAY) for minute, event in run.timeline if event.type == "carried_on")
    homes = {entry.character_id: entry.location_id for entry in run.world.agendas if entry.activity == "sleep"}
    rooms, nights = {}, Counter()
    for event in run.events("character_moved", "fell_asleep"):
        if event.type == "character_moved":
            rooms[event.actor_id] = event.data.attributes["new_location_id"]
        elif rooms[event.actor_id] == homes[event.actor_id]:
            nights[event.actor_id] += 1
    for who in run.world.characters:
        assert min(work[who, 0], work[who, 1]) >= 5, who
        assert nights[who] == 2, who


def test_nobody_paces(run: Run) -> None:
    walks: dict[tuple, list[int]] = {}
    for minute, event in run.timeline:
        if event.type == "character_moved":
            way = event.data.attributes["previous_location_id"], event.data.attributes["new_location_id"]
            walks.setdefault((event.actor_id, *way), []).append(minute)
    thrice_in_an_hour = [
        walk for walk, minutes in walks.items() if any(b - a < 60 for a, b in zip(minutes, minutes[2:], strict=False))
    ]
    assert not thrice_in_an_hour


def test_nobody_tells_the_same_person_the_same_thing_twice(run: Run) -> None:
    told = Counter(
        (event.actor_id, *event.target_ids, claim) for event, claim in run.claims() if event.type == "dialogue_spoken"
    )
    assert set(told.values()) == {1}
