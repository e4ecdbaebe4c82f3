"""Staying to talk, taking things to heart, answering for what was seen, and the topics that rules add."""

import pytest
import yaml

from aether import Aether, Fact
from aether.content import load_scenario
from aether.modules import standard_modules
from aether.modules.dialogue.messages import LINES
from aether.play.narration.guide import vocabulary

EMBASSY = """
name: The Embassy
start_minute: "20:00"
intro: You have come about the treaty.
locations:
  - {name: Salon, exits: {north: Terrace, down: Cellar}}
  - {name: Terrace, description: A peacock sleeps on the balustrade.}
  - {name: Cellar}
characters:
  - {name: Guest, role: Player, location: Salon}
  - {name: Marta, role: Maid, location: Salon, pronouns: she/her}
  - name: Piet Ruys
    id: piet
    location: Salon
    secrets:
      - fact: [piet, location, cellar, ["19:00", "19:30"]]
        cover: [piet, location, terrace, ["19:00", "19:30"]]
        broken_by: [cork]
        confession: Very well. Her name is Lotte, and she delivers the ice. We meet in the cellar.
  - {name: Anton Voss, id: voss, role: Envoy, aliases: [ambassador], location: Cellar}
items:
  - {name: brass key, id: key, location: Salon}
  - {name: iron key, location: Cellar}
  - {name: cork, owner: guest}
  - {name: locket, location: Terrace}
  - {name: card, location: Salon, description: It is an invitation to the regatta.}
attributes:
  habit: {many: true, wording: "{subject} {value}"}
"""


class Embassy:
    def __init__(self, folder, **more):
        path = folder / "embassy.yaml"
        path.write_text(yaml.safe_dump(yaml.safe_load(EMBASSY) | more))
        self.aether = Aether(seed=3).use(*standard_modules())
        self.world = load_scenario(self.aether, path)
        self.session = self.world.create_session()
        self.guest, self.marta, self.piet = (self.world.characters[who] for who in ("guest", "marta", "piet"))

    def play(self, line):
        return self.aether.interact(self.world, self.session, line)

    def said(self, line, by="marta"):
        return [each.text for each in self.play(line).dialogue if each.character_id == by]

    def labels(self):
        return [each.label for each in self.aether.options(self.world, "guest")]

    def send(self, who, priority):
        who.add_goal("Get some air", priority, want=Fact(who.id, "location", "terrace"))


@pytest.fixture
def embassy(tmp_path):
    return lambda **more: Embassy(tmp_path, **more)


def believes(who, fact):
    return who.answer(fact) == fact


def stock(key, **slots):
    lines = (each.format(**slots) for each in LINES[f"line.{key}"].split("|"))
    return [[each[0].upper() + each[1:]] for each in lines]


def answers(topic, line="That I can answer.", **more):
    return {"who": "marta", "on": {"asked": topic}, "then": {"say": line}, **more}


def test_one_who_is_spoken_with_stays_and_then_takes_leave(embassy):
    game = embassy()
    game.play("talk to Marta")
    game.send(game.marta, 50)
    game.play("examine card")
    game.play("ask Piet how he is")
    assert game.marta.state.location_id == "salon"
    assert game.said("wait") in stock("leaving")
    assert game.marta.state.location_id == "terrace"


def test_something_pressing_takes_them_away_with_a_word_of_their_own(embassy):
    characters = yaml.safe_load(EMBASSY)["characters"]
    characters[1]["lines"] = {"leaving": "That is the bell."}
    game = embassy(characters=characters)
    game.play("talk to Marta")
    game.send(game.marta, 90)
    assert game.said("examine card") == ["That is the bell."]
    assert game.marta.state.location_id == "terrace"


@pytest.mark.parametrize(
    ("settings", "line"), [({"stay_for": 0}, "talk to Marta"), ({}, "talk to Marta. goodbye Marta")]
)
def test_nobody_stays_if_that_is_switched_off_or_after_a_goodbye(embassy, settings, line):
    game = embassy()
    game.marta.configure(**settings)
    for each in line.split(". "):
        game.play(each)
    game.send(game.marta, 50)
    assert game.said("examine card") == []
    assert game.marta.state.location_id == "terrace"


def test_nobody_stays_for_one_whom_they_fear(embassy):
    game = embassy()
    game.play("talk to Marta")
    game.marta.update_relationship("guest", fear_delta=0.4)
    game.send(game.marta, 50)
    assert game.said("examine card") == []
    assert game.marta.state.location_id == "terrace"


def test_no_excuse_is_made_for_going_where_one_was_sent(embassy):
    game = embassy()
    game.marta.update_relationship("guest", trust_delta=0.8, affinity_delta=0.8)
    game.play("talk to Marta")
    assert not any([line] in stock("leaving") for line in game.said("Marta, go north"))
    assert game.marta.state.location_id == "terrace"


def test_a_claim_is_met_according_to_what_it_touches(embassy):
    game = embassy()
    assert game.said("tell Marta the locket is in the cellar") in stock("claim")
    game.marta.learn(Fact("locket", "belongs_to", "marta"))
    assert game.said("tell Marta I found the locket") in stock("claim.belonging", name="the locket")
    assert believes(game.marta, Fact("locket", "location", "guest"))
    assert game.said("tell Marta I have the locket") in stock("claim.known")
    game.marta.update_relationship("voss", affinity_delta=0.6)
    assert game.said("tell Marta Voss is in the cellar") in stock("claim.friend", name="Anton Voss")
    assert game.said("tell Marta Voss snores") in stock("claim.friend", name="Anton Voss")
    game.marta.add_goal("Find the iron key", 10, want=Fact("iron_key", "location", "marta"))
    assert game.said("tell Marta the iron key is in the cellar") in stock("claim.goal", name="the iron key")


def test_a_secret_is_a_sore_point_and_its_cover_is_not(embassy):
    game = embassy()
    assert game.said("tell Piet you were in the terrace at 19:15", "piet") in stock("claim.agreed")
    assert game.piet.relationships.get("guest").suspicion == 0
    assert game.said("tell Piet you were in the cellar", "piet") in stock("claim.secret")
    assert game.piet.relationships.get("guest").suspicion > 0


def test_a_lie_is_let_pass_if_knowing_better_would_give_a_secret_away(embassy):
    game = embassy()
    assert game.said("tell Marta Piet was in the salon at 19:15", "piet") == []
    assert game.said("tell Marta Piet is in the cellar", "piet") in stock("denial")


def test_news_of_what_has_befallen_one_is_believed_but_not_of_what_one_holds(embassy):
    game = embassy(rules=[{"when": [["?x", "admires", "?y"]], "then": {"feel": {"curiosity": 0.1}}}])
    game.marta.learn(Fact("voss", "location", "cellar"))
    assert game.said("tell Marta Voss admires you") in stock("claim.involved")
    assert game.said("tell Marta you have the cork") in stock("denial") + stock("claim.self")
    assert not believes(game.marta, Fact("cork", "location", "marta"))


THIEVES = [{"name": "shun thieves", "when": [["?x", "thief", True]], "then": {"tie": {"to": "?x", "trust": -0.1}}}]


def test_a_strangers_word_about_oneself_is_not_taken(embassy):
    game = embassy(rules=THIEVES)
    assert game.said("tell Marta you are a thief") in stock("claim.self")
    assert not believes(game.marta, Fact("marta", "thief", True))
    assert believes(game.piet, Fact("marta", "thief", True))


@pytest.mark.parametrize("trusting", [True, False])
def test_a_friends_word_is_and_so_is_anyones_if_one_is_unsure(embassy, trusting):
    game = embassy(rules=THIEVES)
    game.marta.update_relationship("guest", trust_delta=0.6 * trusting)
    game.marta.configure(sure_of_self=trusting)
    assert game.said("tell Marta you are a thief") in stock("claim.self.news")


@pytest.mark.parametrize("words", ["you are a thief", "you were in the cellar"])
def test_personal_remarks_that_state_no_fact_are_not_let_pass_or_counted_as_lies(embassy, words):
    game = embassy()
    assert game.said(f"tell Marta {words}") in stock("claim.personal")
    assert game.marta.relationships.get("guest").trust >= 0


@pytest.mark.parametrize(
    ("words", "fact"),
    [
        ("Voss is not sober", ["voss", "sober", False]),
        ("the ambassador is drunk", ["voss", "drunk", True]),
        ("Voss is drunk", ["voss", "state", "drunk"]),
        ("Marta, Voss admires Piet", ["voss", "admires", "piet"]),
        ("the treaty is forged", ["treaty", "forged", True]),
    ],
)
def test_what_a_rule_waits_to_hear_can_be_typed(embassy, words, fact):
    game = embassy(rules=[{"who": "marta", "on": {"told": fact}, "then": {"say": "At last."}}])
    assert game.said(f'tell Marta "{words}"') == ["At last."]
    assert believes(game.marta, Fact(*fact))


def test_they_say_what_they_have_just_seen_and_only_that(embassy):
    game = embassy()
    game.piet.add_goal("Have the card", want=Fact("card", "location", "piet"))
    game.play("wait")
    assert game.said("ask Marta who took the card") == ["I saw Piet Ruys pick up the card."]
    assert game.said("Marta, what did Piet do?") == ["I saw Piet Ruys pick up the card."]
    game.play("take brass key")
    assert game.said("ask Marta who took the key") in stock("you_did")
    game.play("down")
    assert "Piet" not in game.said("ask Voss who took the card", "voss")[0]


def test_a_confession_can_be_asked_about_by_those_who_heard_it(embassy):
    game = embassy()
    assert game.said("Piet, who is Lotte?", "piet") in stock("no_idea")
    game.play("show cork to Piet")
    game.piet.update_relationship("guest", trust_delta=-0.9)
    assert game.said("Piet, who is Lotte?", "piet") == ["Her name is Lotte, and she delivers the ice."]
    assert "Cellar" in game.said("ask Piet where he was at 19:15", "piet")[0]
    assert "Her name is Lotte" in game.said("Marta, who is Lotte?")[0]
    game.play("down")
    assert game.said("Voss, who is Lotte?", "voss") in stock("no_idea")


@pytest.mark.parametrize(
    "line", ['"Marta, did you have a happy childhood?"', '"Did you have a happy childhood, Marta?"']
)
def test_the_name_hailed_is_not_the_topic(embassy, line):
    game = embassy(rules=[answers("marta")])
    game.marta.learn(Fact("marta", "habit", "hums"))
    assert game.said(line) in stock("no_idea")
    assert game.said("ask Marta about herself") == ["That I can answer."]


@pytest.mark.parametrize(
    ("topic", "line"),
    [
        ("ambassador", "ask marta about the ambassador"),
        ("ambassador", "marta, tell me about ambassadors"),
        ("voss", "marta, what do you think of Voss?"),
        ("voss", "marta, who is Anton?"),
        ("voss", "ask marta who Voss is"),
        ("voss", '"Marta, what is the ambassador like?"'),
        ("piet", "marta, who is Piet?"),
        ("piet", "marta, what does Piet do?"),
        ("key", "marta, what is the key for?"),
        ("locket", "ask marta about the locket"),
        ("alibi", "ask marta about her alibi"),
        ("Tom", "marta, who is Tom?"),
    ],
)
def test_a_rule_gets_the_question_however_it_is_put(embassy, topic, line):
    assert embassy(rules=[answers(topic)]).said(line) == ["That I can answer."]


def test_another_thing_of_the_same_sort_is_not_the_topic(embassy):
    assert embassy(rules=[answers("key")]).said("marta, what is the iron key for?") != ["That I can answer."]


@pytest.mark.parametrize(
    ("topic", "label", "learning"),
    [
        ("regatta", "the regatta", "examine card"),
        ("peacock", "the peacock", "north. south"),
        ("Lotte", "Lotte", "show cork to Piet"),
        ("voss", "Anton Voss", "down. up"),
    ],
)
def test_a_rules_topic_is_offered_once_it_is_known_of(embassy, topic, label, learning):
    game = embassy(rules=[answers(topic)])

    def offered():
        completes = label.split()[-1] in vocabulary(game.aether.engine, game.world, "guest")
        return [f"Ask Marta about {label}" in game.labels(), label in game.play("talk to Marta").text, completes]

    assert offered() == [False] * 3
    game.play(learning)
    assert offered() == [True] * 3
    option = next(each for each in game.aether.options(game.world, "guest") if each.label == f"Ask Marta about {label}")
    assert game.said(option.action) == ["That I can answer."]


def test_a_topic_is_offered_only_for_those_with_a_rule_whatever_they_believe(embassy):
    labels = embassy(rules=[answers("treaty", when=[["treaty", "forged", True]])]).labels()
    assert [each for each in labels if "treaty" in each] == ["Ask Marta about the treaty"]


def test_a_quest_is_told_of_when_gained_and_when_done(embassy):
    quest = {"description": "Fetch the locket", "want": ["locket", "location", "guest"]}
    game = embassy(triggers=[{"when": [["card", "location", "guest"]], "then": {"goal": quest, "who": "guest"}}])
    assert "New goal: Fetch the locket." in game.play("take card").text
    assert "- Fetch the locket." in game.play("notes").text.splitlines()
    assert "locket." not in game.play("north").text
    assert game.play("take locket").text.count("Fetch the locket") == 1
    assert [goal.description for goal in game.guest.goals.completed] == ["Fetch the locket"]
    game.play("drop locket")
    assert "- Fetch the locket. (done)" in game.play("notes").text


def test_a_quest_is_hidden_until_it_starts_and_fails_at_its_deadline(embassy):
    game = embassy()
    now = game.world.clock.minute
    game.guest.add_goal("Make a speech", start=now + 2, deadline=now + 5)
    assert "speech" not in game.play("notes").text
    assert "New goal: Make a speech." in game.play("wait 2").text
    assert "- Make a speech. (by 20:05)" in game.play("notes").text
    assert "Goal failed: Make a speech." in game.play("wait 3").text
    assert "- Make a speech. (failed)" in game.play("notes").text


def test_hearsay_does_not_settle_a_quest_and_a_trigger_can_wait_for_one(embassy):
    reward = {"on": {"event": "goal.completed", "who": "guest"}, "then": {"tell": "A gong sounds."}}
    game = embassy(triggers=[reward])
    game.guest.add_goal("Find the locket", kind="find_out", want=Fact("locket", "location"))
    game.marta.learn(Fact("locket", "location", "terrace"))
    assert "Terrace" in game.said("ask Marta where the locket is")[0]
    assert game.guest.goals.active
    text = game.play("north").text
    assert "Goal achieved: Find the locket." in text
    assert "A gong sounds." in text
