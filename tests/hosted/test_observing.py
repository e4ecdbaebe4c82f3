import pytest
from hosted_house import COIN_IN_URN, Keep

from aether import Aether, AetherValidationError, Disguise, Fact, Observation, ObservationError


def thinks(keep, chain, subject="coin"):
    first, *others = chain.split()
    belief = (keep[first].thinks(*others) if others else keep[first]).belief(subject, "location")
    return belief and belief.value


def test_only_those_whom_the_host_names_perceive_and_no_time_passes():
    keep = Keep()
    minute, result = keep.world.clock.minute, keep.hide_the_coin(witnesses=["ben"])
    assert [keep.believed(who) for who in ("ana", "ben", "cy")] == ["urn", "urn", None]
    assert keep["ana"].recall("coin")[0].perspective == "I put the coin in the urn."
    assert keep["ben"].recall("coin")[0].perspective == "I saw Ana put the coin in the urn."
    assert not keep["cy"].memory.episodic and keep.world.clock.minute == minute
    assert [(each.type, each.witnessed_by) for each in result.events] == [("observed", ["ana", "ben"])]
    assert keep.world.truth("coin", "location") == "urn"


@pytest.mark.parametrize("hosted", [True, False])
def test_a_spy_and_a_dreamer_are_each_misjudged(hosted):
    keep = Keep()
    if not hosted:
        keep.world = keep.aether.create_world("Hall")
        hall = keep.world.create_location("Hall")
        for who in ("ana", "ben", "cy", "di"):
            keep.world.create_character(who.title(), id=who, location_id=hall.id)
    keep.hide_the_coin(witnesses=["ben"], unseen=["cy"], distracted=["di"])
    assert [thinks(keep, who) for who in ("ana", "ben", "cy", "di")] == ["urn", "urn", "urn", None]
    assert thinks(keep, "ana ben") == thinks(keep, "ben ana ben") == thinks(keep, "cy ana") == "urn"
    assert thinks(keep, "ana cy") is thinks(keep, "cy ana cy") is None
    assert thinks(keep, "ana di") == thinks(keep, "cy di") == "urn"
    assert thinks(keep, "di ana") is None and not keep["di"].recall("coin")


def test_sharing_a_room_shows_nothing_in_a_hosted_world():
    keep = Keep(Aether().use("inventory"))
    hall = keep.world.create_location("Hall")
    keep["ana"].state.location_id = keep["ben"].state.location_id = hall.id
    keep.world.create_item("cup", id="cup", location_id=hall.id)
    keep.hide_the_coin()
    assert not keep.tick(200).events
    assert not keep["ben"].memory.episodic and not keep["ben"].knowledge.beliefs


def test_a_lie_is_believed_and_then_found_out():
    keep = Keep()
    keep.observe(actor="ana", target="ben", claim=Fact("coin", "metal", "gold"))
    assert keep["ben"].belief("coin", "metal").tellers == ["ana"]
    assert keep["ben"].recall("coin")[0].summary.startswith("Ana said to Ben, “")
    trust = keep["ben"].relationships.get("ana").trust
    keep.observe("{actor} [bite/bites/bit] the coin.", actor="ben", facts=[Fact("coin", "metal", "lead")])
    assert keep.believed("ben", "coin", "metal") == "lead"
    assert keep["ben"].relationships.get("ana").trust < trust
    assert keep.world.truth("coin", "metal") == "lead"


def test_a_masked_actor_is_known_only_by_the_mask_until_it_is_seen_through():
    keep = Keep()
    keep.world.create_item("mask", id="mask", owner_id="ana").disguise = Disguise("a masked figure", id="figure")
    keep["ana"].inventory.equip("mask", "face")
    keep.observe(
        "{actor} [take/takes/took] it.", actor="ana", facts=[Fact("coin", "taken_by", "ana")], witnesses=["ben"]
    )
    assert keep.believed("ben", "coin", "taken_by") == "figure"
    assert "Ana" not in keep["ben"].recall("took")[0].summary
    keep.observe("The mask [slip].", facts=[Fact("figure", "identity", "ana")], witnesses=["ben"])
    assert keep.believed("ben", "coin", "taken_by") == "ana"


def test_rules_wait_for_a_hosts_own_types_and_triggers_for_its_facts():
    keep = Keep()
    keep.world.add_rule(
        on={"event": "smashed", "actor": "?x", "target": "vase", "tool": "?tool"},
        then=[{"conclude": ["?x", "armed_with", "?tool"]}],
    )
    keep.world.add_trigger(when=[["vase", "broken", True]], then=[{"set": ["alarm", "ringing", True]}])
    smash = {"text": "{actor} [hit/hits/hit] {target} with {tool}.", "type": "smashed", "actor": "ana"}
    keep.observe(**smash, target="gong", parts={"tool": "stick"}, witnesses=["cy"])
    assert not keep.world.truth("alarm", "ringing")
    keep.observe(
        **smash, target="vase", parts={"tool": "mace"}, witnesses=["ben"], facts=[Fact("vase", "broken", True)]
    )
    assert [keep.believed(who, "ana", "armed_with") for who in ("ben", "cy")] == ["mace", None]
    assert keep["ben"].recall("vase")[0].summary == "Ana hit the vase with the mace."
    assert keep.world.truth("alarm", "ringing") is True


def test_whoever_is_reported_dead_perceives_no_more():
    keep = Keep()
    keep.observe("{target} [fall/falls/fell].", target="ben", facts=[Fact("ben", "status", "dead")], witnesses=["cy"])
    keep.hide_the_coin(witnesses=["ben"])
    assert keep["ben"].state.status == "dead" and keep.believed("ben") is None


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"text": "Hm.", "witnesses": ["zed"]}, "`witnesses` has 'zed'"),
        ({"text": "Hm.", "actor": "bem"}, "no character with the id 'bem'"),
        ({"text": "Hm.", "witnesses": ["ben"], "unseen": ["ben"]}, "both `witnesses` and `unseen`"),
        ({"text": "Hm.", "actor": "ben", "distracted": ["ben"]}, "both `actor` and `distracted`"),
        ({"text": "{actor} [wave]."}, "slot {actor}"),
        ({"actor": "ana"}, "needs a `text`"),
        ({"claim": COIN_IN_URN}, "needs the `actor`"),
        ({"text": "Hm.", "facts": [Fact("coin", "location")]}, "needs a value"),
        ({"text": "Hm.", "facts": [Fact("coin", "size", 10**400)]}, "too many digits"),
        ({"text": "Hm.", "facts": [Fact("coin", "size", "\ud800")]}, "Unicode"),
        ({"text": "Hm.", "type": "question_asked"}, "module dialogue"),
        ({"text": "Hm.", "type": "two words"}, "one word"),
        ({"text": "Hm.", "parts": {"facts": "x"}}, "cannot name a part"),
        ({"text": "Hm.", "importance": 2}, "importance"),
        ({"text": "Hm.", "witness": ["ben"]}, "witness"),
        ({"text": "x" * 10_001}, "10000"),
        ("Hm.", "Expected an Observation"),
    ],
)
def test_one_bad_observation_refuses_its_batch_by_index_and_cause(bad, cause):
    keep = Keep()
    good, before = Observation(text="A bell [ring/rings/rang].", witnesses=["ben"]), keep.world.digest()
    with pytest.raises(ObservationError, match="Observation 1 was refused") as refused:
        keep.aether.observe(keep.world, good, bad, good)
    assert refused.value.index == 1 and cause in refused.value.cause
    assert keep.world.digest() == before and not keep.world.events.events
    assert len(keep.aether.observe(keep.world, good, good).events) == 2


def test_a_batch_that_fails_half_way_is_taken_back():
    class Gullible:
        def credence(self, hearing):
            return 2

    keep = Keep(Aether(trust=Gullible()))
    before, told = keep.world.digest(), Observation(actor="ana", target="ben", claim=COIN_IN_URN)
    with pytest.raises(ObservationError, match="Observation 1"):
        keep.aether.observe(keep.world, Observation(text="Hm.", facts=[COIN_IN_URN], witnesses=["ben"]), told)
    assert keep.world.digest() == before


def test_a_batch_is_one_commit_and_a_retry_is_applied_once_even_after_a_restart(tmp_path):
    batch = [Observation(text=f"Bell {number} [ring/rings/rang].", witnesses=["ben"]) for number in range(3)]
    with Aether.sqlite(tmp_path / "keep.db") as aether:
        keep = Keep(aether)
        aether.save(keep.world)
        commits = aether.list_worlds()[0].last_commit
        first = aether.observe(keep.world, *batch, idempotency_key="frame 9")
        assert aether.list_worlds()[0].last_commit == commits + 1
        digest = keep.world.digest()
    with Aether.sqlite(tmp_path / "keep.db") as aether:
        world = aether.load_world(keep.world.id)
        again = aether.observe(world, *batch, idempotency_key="frame 9")
        assert [each.id for each in again.events] == [each.id for each in first.events]
        with pytest.raises(AetherValidationError, match="another batch"):
            aether.observe(world, *batch[:2], idempotency_key="frame 9")
        assert world.digest() == digest and world.hosted


def test_erasing_a_memory_of_an_observation_destroys_its_words():
    keep = Keep()
    keep.observe("{actor} [mutter] about Zanzibar.", actor="ana", witnesses=["ben"])
    keep.aether.erase(keep.world, "ben", keep["ben"].recall("Zanzibar")[0].id)
    kept = [keep.world.events.latest(1)[0].model_dump_json(), *(each.summary for each in keep["ana"].memory.episodic)]
    assert not any("Zanzibar" in each for each in kept)


def test_too_large_a_batch_is_refused():
    keep = Keep()
    with pytest.raises(AetherValidationError, match="1,000 observations"):
        keep.aether.observe(keep.world, *[Observation(text="Hm.")] * 1001)
