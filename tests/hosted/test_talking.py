"""Dialogue, options and the free voice, with no rooms."""

import json

from hosted_house import Keep
from model_house import Scripted

from aether import Aether, Fact


def face_to_face(aether=None):
    keep = Keep(aether).with_errands()
    keep.world.create_character("You", "player", id="player")
    keep.observe("{actor} [hear/hears/heard] a clink.", actor="player", facts=[Fact("coin", "metal", "gold")])
    keep.world.set_near({"player": ["ben"]})
    session = keep.world.create_session()
    return keep, lambda line: keep.aether.interact(keep.world, session, line)


def test_whoever_is_near_answers_in_the_turn_and_deeds_still_wait_for_the_host():
    keep, play = face_to_face()
    result = play("ask Ben where the coin is")
    assert [line.character_id for line in result.dialogue] == ["player", "ben"] and "urn" in result.dialogue[1].text
    assert keep["player"].belief("coin", "location").tellers == ["ben"]
    assert not play("ask Ana where the coin is").dialogue
    keep.world.set_near({"player": []})
    keep.tick(2)
    assert [each.action.type for each in keep.pending] == ["walk_to"] and not keep.world.events.by_type("walk_to")


def test_a_question_that_the_host_puts_is_answered_by_an_intention():
    keep, _ = face_to_face()
    about = Fact("coin", "location")
    assert keep.aether.act(keep.world, "player", "ask_question", target_character_id="ben", about=about).accepted
    keep.tick()
    answer = keep.meant_by("ben")
    assert "urn" in answer.words and keep.believed("player") is None
    keep.tick(2)
    assert keep.resolve("ben").accepted and keep.believed("player") == "urn" and not keep.world.open_questions


def test_options_are_things_to_say_to_those_who_are_near():
    keep, play = face_to_face(Aether().use("navigation", "inventory", "detective", "stealth"))
    options = keep.aether.options(keep.world, "player")
    assert {each.action.type for each in options} <= {"say_to", "ask_question", "whisper", "refuse"}
    assert not any("Ana" in each.label for each in options)
    play(next(each for each in options if "gold" in each.label and each.action.type == "say_to").action)
    assert keep.believed("ben", "coin", "metal") == "gold"


def test_a_free_voice_speaks_from_what_the_character_observed():
    reply = json.dumps({"say": "I saw Ana drop it in. Pretty thing."})
    keep, play = face_to_face(Aether(model=(model := Scripted(script={"narrate": reply}))))
    keep.world.configure(voice="free")
    keep.observe("{actor} [bury/buries/buried] a ruby.", actor="cy")
    result = play("say did you see anything about a coin? to Ben")
    assert result.dialogue[-1].text == "I saw Ana drop it in. Pretty thing."
    assert any("urn" in each for each in model.prompts) and not any("ruby" in each for each in model.prompts)
    assert keep["player"].recall("pretty")


def test_a_character_that_is_handed_back_thinks_for_itself_until_the_sessions_next_turn():
    keep = Keep().with_errands()
    session = keep.world.create_session()
    session.hand_back()  # it has nobody yet
    keep.aether.interact(keep.world, session, "say hello", "ben")
    assert not keep.tick(3).intentions
    session.hand_back()
    assert [each.label for each in keep.tick().intentions] == ["walk to the urn"]
    keep.aether.interact(keep.world, session, "say hello")
    assert session.actor_id == "ben" and not keep.pending
