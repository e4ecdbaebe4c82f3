import pytest

from aether import Fact
from aether.modules import MessageModule

PARTY = Fact("party", "day", "Saturday")
DEED = Fact("arthur", "location", "study", at=(300, 360))
ALIBI = Fact("arthur", "location", "kitchen", at=(300, 360))
WHERE_THEN = Fact("arthur", "location", at=330)


def befriend(*people):
    for one, other in zip(people, people[1:], strict=False):  # noqa: RUF007
        one.update_relationship(other.id, 0.5, 0.5)
        other.update_relationship(one.id, 0.5, 0.5)


def test_an_answer_comes_from_belief_and_is_held_as_hearsay(house):
    house.thing("key", "cellar")
    assert house.ask(house.arthur, about=Fact("key", "location")).data.attributes["claim"] is None
    house.arthur.learn(Fact("key", "location", "study"))
    house.ask(house.arthur, topic="the key")
    belief = house.ada.belief("key", "location")
    assert (belief.value, belief.tellers) == ("study", ["arthur"])
    assert house.world.open_questions == []


def test_a_loose_question_is_answered_from_memory_once(house):
    house.arthur.remember("A stranger came about the roof.", "I let in a stranger who came about the roof.")
    said = [house.ask(house.arthur, topic="the roof").data.attributes["topic"] for _ in range(2)]
    assert said == ["I let in a stranger who came about the roof.", "I have told you all I know about that."]


def test_no_one_volunteers_a_secret(house):
    house.arthur.add_secret("The vault word is quince")
    house.arthur.remember("I set the vault word to quince.", importance=0.9)
    befriend(house.ada, house.arthur)
    house.act(house.ada, "say_to", target_character_id="arthur", topic="Hello")
    assert [event.type for event in house.tick(200).events] == ["dialogue_spoken"]
    assert house.ask(house.arthur, topic="the vault").data.attributes["reason"] == "secret"
    assert house.ada.recall("quince") == []
    assert house.ada.recall("vault")


@pytest.mark.parametrize("question", [{"about": WHERE_THEN}, {"topic": "his alibi"}, {"topic": "the study"}])
def test_a_cover_story_is_told_and_kept_straight(house, question):
    house.arthur.add_secret(DEED, cover=ALIBI)
    for _ in range(2):
        answer = house.ask(house.arthur, **question).data.attributes
        assert (answer["claim"]["value"], answer["truthfulness"]) == ("kitchen", "lie")
    assert house.ada.belief("arthur", "location", at=330).value == "kitchen"
    assert house.arthur.state.emotion == "afraid"
    assert house.arthur.relationships.get("ada").suspicion > 0
    assert house.arthur.recall("asked", participant_ids=["ada"])


def test_an_invented_lie_stays_the_same(house):
    house.thing("knife", owner_id="arthur")
    house.arthur.add_goal("Keep it quiet", kind="conceal", want=Fact("knife", "location", "arthur"), start=9999)
    told = {
        house.ask(house.arthur, about=Fact("knife", "location")).data.attributes["claim"]["value"] for _ in range(5)
    }
    assert len(told) == 1
    assert told <= {"study", "kitchen", "cellar"}


def test_the_honest_refuse_rather_than_lie(house):
    house.arthur.personality.values = ["Honesty"]
    house.arthur.add_secret(DEED, cover=ALIBI)
    assert house.ask(house.arthur, about=WHERE_THEN).type == "dialogue_refused"


def test_evidence_breaks_a_secret_and_the_confession_is_an_event(house):
    house.thing("glove", owner_id="ada")
    house.thing("spoon", owner_id="ada")
    house.arthur.add_secret(DEED, cover=ALIBI, broken_by=["glove"], confession="I was there.")
    house.ask(house.arthur, about=WHERE_THEN)
    for shown, reaction in (("spoon", "question_answered"), ("glove", "secret_confessed")):
        house.act(house.ada, "present_evidence", item_id=shown, target_character_id="arthur")
        assert [event.type for event in house.tick().events] == [reaction]
    assert house.ada.belief("arthur", "location", at=330).value == "study"
    assert house.ask(house.arthur, about=WHERE_THEN).data.attributes["truthfulness"] == "truthful"


@pytest.mark.parametrize("feeling", ["trust", "fear"])
def test_trust_or_fear_breaks_a_secret(house, feeling):
    house.arthur.add_secret(DEED, cover=ALIBI, **{f"{feeling}_needed": 0.7})
    assert house.ask(house.arthur, about=WHERE_THEN).type == "question_answered"
    house.arthur.update_relationship("ada", **{f"{feeling}_delta": 0.8})
    assert house.ask(house.arthur, about=WHERE_THEN).type == "secret_confessed"


@pytest.mark.parametrize(("verb", "spreads"), [("say_to", True), ("whisper", False)])
def test_news_goes_to_friends_unless_it_was_a_confidence(house, verb, spreads):
    mara, stranger = house.person("Mara", "study"), house.person("Tom", "kitchen")
    befriend(house.arthur, mara)
    house.world.add_agenda("arthur", "kitchen", 485, 600)
    house.world.add_agenda("arthur", "study", 600, 900)
    house.act(house.ada, verb, target_character_id="arthur", claim=PARTY)
    house.tick(400)
    assert stranger.belief("party", "day") is None
    heard = mara.belief("party", "day")
    assert (heard.tellers if heard else None) == (["ada", "arthur"] if spreads else None)
    assert [secret.fact for secret in house.arthur.secrets] == ([] if spreads else [PARTY])


def test_what_is_said_while_the_player_is_away_matters_later(house):
    mara = house.person("Mara", "study")
    house.arthur.state.location_id = "study"
    house.arthur.learn(PARTY)
    house.arthur.add_goal("Tell Mara", kind="spread", want=PARTY)
    session = house.world.create_session()
    assert "Saturday" not in house.aether.interact(house.world, session, "wait 10").text
    house.arthur.state.location_id = "cellar"
    house.aether.interact(house.world, session, "go to study")
    assert "Saturday" in house.aether.interact(house.world, session, "ask Mara about the party").text
    assert house.ada.belief("party", "day").tellers == ["arthur", mara.id]
    assert len(house.arthur.goals.completed) == 1


def test_a_message_reaches_a_tie_in_any_room_and_nobody_else(build):
    house = build(MessageModule())
    mara, bystander = house.person("Mara", "cellar"), house.person("Tom", "cellar")
    assert not house.aether.act(house.world, "arthur", "message", target_character_id=mara, claim=PARTY).accepted
    befriend(house.arthur, mara)
    house.ada.state.location_id = None
    house.arthur.learn(PARTY)
    house.arthur.add_goal("Tell Mara", kind="spread", want=PARTY)
    house.tick(10)
    assert house.deeds(house.arthur) == ["message"]
    assert mara.belief("party", "day").value == "Saturday"
    assert mara.memory.episodic[0].location_ids == ["cellar"]
    assert bystander.belief("party", "day") is None
    assert len(house.arthur.goals.completed) == 1


def test_a_concealed_fact_that_comes_out_fails_its_goal(house):
    house.arthur.add_goal("Keep it quiet", kind="conceal", want=PARTY)
    house.act(house.ada, "say_to", target_character_id="arthur", claim=PARTY)
    house.tick()
    assert len(house.arthur.goals.failed) == 1


def test_the_first_ending_that_fits_an_accusation_is_reached(house):
    house.world.add_ending("Case closed.", won=True, accused="arthur", believing=[DEED])
    house.world.add_ending("You cannot prove it.", won=False)
    session = house.world.create_session()
    house.aether.act(house.world, house.ada, "accuse", suspect_id="arthur", session=session)
    assert (house.world.ending.won, house.world.ending.text) == (False, "You cannot prove it.")
    house.aether.undo(house.world, session)
    house.ada.learn(DEED)
    house.act(house.ada, "accuse", suspect_id="arthur")
    assert house.world.ending.won


def test_someone_with_word_to_spread_goes_looking_for_listeners(house):
    mara = house.person("Mara", "cellar")
    befriend(house.arthur, mara)
    house.arthur.learn(PARTY)
    house.arthur.add_goal("Tell Mara", kind="spread", want=PARTY)
    house.tick(20)
    assert mara.belief("party", "day").tellers == ["arthur"]


@pytest.mark.parametrize("line", ["ask Arthur where he was", "ask Arthur where were you"])
def test_asking_where_someone_was_gets_their_alibi_and_not_the_room_they_stand_in(house, line):
    house.arthur.add_secret(DEED, cover=ALIBI)
    assert "I was in the kitchen" in house.aether.interact(house.world, house.world.create_session(), line).text


def test_talk_does_not_give_away_that_a_thing_has_changed_offstage(house):
    house.thing("letter", "hall", use_mode="transform", transform_name="heap of ash")
    mara, session = house.person("Mara", "hall"), house.world.create_session()
    house.act(mara, "pick_up_item", item_id="letter")
    house.act(mara, "move", destination_location_id="study")
    house.act(mara, "use_item", item_id="letter")
    lines = ("ask Arthur where the letter is", "think about letter", "notes")
    seen = " ".join(house.aether.interact(house.world, session, line).text for line in lines)
    seen += str([option.label for option in house.aether.options(house.world, "ada")])
    assert "Mara has the letter" in seen
    assert "ash" not in seen + house.ada.belief("letter", "location").proposition
    assert "ash" in mara.belief("letter", "location").proposition


def test_questions_put_in_one_breath_are_each_answered(house):
    for name in ("key", "cup", "hat"):
        house.thing(name, "cellar")
        house.act(house.ada, "ask_question", target_character_id="arthur", about=Fact(name, "location"))
    for name in ("key", "hat"):
        house.arthur.learn(Fact(name, "location", "cellar"))
    claims = [event.data.attributes["claim"] for event in house.tick(5).events]
    assert [claim and claim["subject"] for claim in claims] == ["hat", None, "key"]
    assert house.world.open_questions == []
