"""A model answers for a character, and what it says enters the world."""

from threading import Event

import pytest
from voice_house import Scene, lighthouse, said

from aether import Aether, BeliefStatus, PresentationStyle


def test_a_question_takes_one_call_that_holds_the_card_and_the_lore_that_it_calls_up():
    scene = Scene()
    result = scene.post('"Ilse, why is it called the Drowned Bell?"', said("*She shrugs.* A flood took it."))
    (prompt,) = scene.prompts
    for own in ("grew up in Trieste", "the smaller leak", "flood of 1788", "Write 2-3 paragraphs"):
        assert own in prompt
    assert "Marigold" not in prompt and "harpooner" not in prompt
    assert result.text.endswith("\n\nIlse: *She shrugs.* A flood took it.")
    assert (result.dialogue[-1].character_id, result.dialogue[-1].text) == ("ilse", "*She shrugs.* A flood took it.")
    assert [each.type for each in result.events] == ["question_asked", "emoted", "question_answered"]
    assert result.report.model.calls == 1 and not result.report.open_questions
    assert scene.remembers("bram", "A flood took it.") and scene.remembers("bram", "She shrugs.")
    assert scene.session.history.latest(1)[0].result == result
    assert scene.session.turn_count == 1


def test_the_post_is_stored_before_the_model_is_asked_and_the_reply_comes_a_sentence_at_a_time():
    scene, order, shown = Scene(), [], Event()

    def slowly(_):
        stored = Aether(scene.aether.store).load_world(scene.world.id)
        order.append([each.topic for each in stored.open_questions])
        yield '{"say": "First. Seco'
        shown.wait(30)
        order.append("more was written")
        yield 'nd."}'

    for chunk in scene.stream('"Ilse, well?"', slowly):
        order += [chunk.shown] if chunk.shown else []
        if "First." in chunk.shown:
            shown.set()
    assert order[1:] == [["Ilse, well?"], "\n\nIlse: First.", "more was written", " Second."]


def test_a_newer_value_supersedes_an_older_for_everyone_who_heard():
    scene = Scene()
    scene.post('"Ilse, my sister Ana is in Lisbon."', said("Far off.", heard=[("Ana", "home", "Lisbon")]))
    scene.world.characters["ilse"].update_relationship("player", -0.3)
    scene.post('"Ilse, Ana moved to Porto."', said("Again?", heard=[("ana", "Home", "Porto")]))
    for who in ("ilse", "bram"):
        belief = scene.world.characters[who].belief("Ana", "home")
        assert (belief.value, belief.tellers) == ("Porto", ["player"])
        history = scene.world.characters[who].knowledge.belief_history("Ana", "home")
        assert {each.value: each.status for each in history}["Lisbon"] is BeliefStatus.REVISED
    scene.post('"Bram, where does Ana live now?"')
    assert "Ana's home is Porto." in scene.prompts[0] and "Ana's home is Lisbon" not in scene.prompts[0]


def test_what_was_not_in_the_words_is_believed_by_nobody():
    scene = Scene()
    reply = said("Nice.", heard=[("Ana", "home", "Oslo")], claims=[("I", "trade", "brandy")])
    scene.post('"Ilse, Ana is well."', reply)
    assert not any(scene.value(who, "Ana", "home") or scene.value(who, "ilse", "trade") for who in ("ilse", "bram"))


def test_a_model_cannot_hand_a_bystander_more_than_was_said():
    scene = Scene()
    scene.post('"Ilse, what is your trade?"', said("I keep an inn.", claims=[("Ilse", "trade", "an inn and brandy")]))
    assert scene.value("ilse", "ilse", "trade") and not scene.value("bram", "ilse", "trade")


def test_she_remembers_what_she_invented_and_so_does_he_who_heard():
    scene = Scene()
    scene.post('"Ilse, any pets?"', said("My cat hates storms.", claims=[("my cat", "hates", "storms")]))
    for number in range(50):
        scene.post(
            f'"Ilse, that makes {number} gulls."', said(f"Count on, then. I make it {number + 1} by the harbour wall.")
        )
    scene.post("*Three weeks later*")
    for name in ("Ilse", "Bram"):
        scene.post(f'"{name}, what about the cat?"')
        assert "My cat hates storms." in scene.prompts[0]
    assert scene.world.characters["bram"].belief("Ilse's cat", "hates").tellers == ["ilse"]
    assert scene.value("ilse", "Ilse's cat", "hates") == "storms"


def test_a_claim_against_her_beliefs_or_about_the_player_is_not_her_knowledge():
    scene = Scene()
    scene.post('"Ilse, any pets?"', said("A cat, Smoke.", claims=[("I", "cat", "Smoke")]))
    scene.post('"Ilse, again?"', said("Tib. You are from Rye.", claims=[("I", "cat", "Tib"), ("you", "home", "Rye")]))
    assert scene.value("ilse", "ilse", "cat") == scene.value("bram", "ilse", "cat") == "Smoke"
    assert not scene.value("ilse", "player", "home")


def test_a_rule_can_act_on_what_was_heard():
    scene = Scene()
    scene.world.add_rule(
        who="bram", when=[["player", "trade", "exciseman"]], then=[{"tie": {"to": "player", "fear": 0.4}}]
    )
    scene.post('"Ilse, I am an exciseman."', said("Oh.", heard=[("I", "trade", "exciseman")]))
    assert scene.world.characters["bram"].relationships.get("player").fear == pytest.approx(0.4)


def test_a_clue_is_told_even_if_the_reply_passes_it_by():
    scene = Scene(lighthouse())
    told = scene.post("ask Orla where the logbook is", said("Up in the gallery, where else?"))
    assert "The logbook is in the Gallery" in scene.prompts[0]
    assert told.dialogue[-1].text == "Up in the gallery, where else?"
    assert scene.value("wren", "logbook", "location") == "gallery"
    scene.aether.undo(scene.world, scene.session)
    astray = scene.post("ask Orla where the logbook is", said("The yard.", claims=[("logbook", "location", "yard")]))
    assert "in the Gallery" in astray.dialogue[-1].text and astray.text.endswith(astray.dialogue[-1].text)
    assert scene.value("wren", "logbook", "location") == scene.value("orla", "logbook", "location") == "gallery"


def test_a_clue_about_this_room_is_told_by_saying_here():
    scene = Scene(lighthouse())
    scene.world.create_item("kettle", "", "kitchen", id="kettle")
    told = scene.post("ask Orla where the kettle is", said("Here, under your nose."))
    assert "The kettle is right here" in scene.prompts[0]
    assert told.dialogue[-1].text == "Here, under your nose."


def test_a_cover_story_is_given_as_the_truth_would_be_and_is_told_as_a_lie():
    scene = Scene(lighthouse())
    result = scene.post("ask Orla where the spyglass is", said("In the gallery."))
    assert "spyglass is in the Gallery" in scene.prompts[0] and "spyglass is in the Yard" not in scene.prompts[0]
    assert " lie" not in scene.prompts[0]
    assert result.events[-1].data.attributes["truthfulness"] == "lie"
    assert (scene.value("wren", "spyglass", "location"), scene.value("orla", "spyglass", "location")) == (
        "gallery",
        "yard",
    )


def test_a_refusal_is_in_her_own_words_and_nothing_that_she_lets_slip_is_knowledge():
    scene = Scene(lighthouse())
    result = scene.post(
        '"Orla, what of the beacon?"', said("The beacon is fine.", claims=[("light", "beacon", "fine")])
    )
    assert "You will not answer that." in scene.prompts[0] and "wreckers" not in scene.prompts[0]
    assert result.text.endswith("Orla: The beacon is fine.") and "refuse" not in result.text
    assert "dialogue_refused" in result.report.event_types and scene.remembers("finn", "The beacon is fine.")
    assert not scene.value("orla", "light", "beacon")


def test_a_refusal_from_distrust_does_not_become_the_answer():
    scene = Scene(lighthouse())
    scene.world.characters["orla"].update_relationship("wren", -0.9)
    scene.post("ask Orla where the logbook is", said("Find it yourself."))
    assert scene.value("wren", "logbook", "location") is None


def test_an_authors_line_wins_and_costs_no_call():
    scene = Scene(lighthouse())
    assert scene.post("ask Orla about the weather").dialogue[-1].text == "It will blow by midnight."
    assert scene.post("go up", "You enter the Gallery from the Kitchen, slowly.").text.startswith(
        "You enter the Gallery from the Kitchen, slowly."
    )


def test_in_an_authored_world_narration_conjures_nothing_and_a_character_invents_only_its_own_past():
    scene = Scene(lighthouse())
    before = len(scene.world.items), len(scene.world.characters), len(scene.world.locations)
    claims = [("I", "birthplace", "Sligo"), ("Finn", "crime", "arson")]
    reply = said(
        "*She lights a lamp.* Sligo. Finn is wanted for arson.", claims=claims, new=[{"kind": "thing", "name": "lamp"}]
    )
    scene.post('*I take a locket out of my pocket. A stranger enters.* "Orla, where were you born?"', reply)
    assert scene.post("*We go out to the stables.*").took_turn and scene.post("*Three days later*").took_turn
    assert before == (len(scene.world.items), len(scene.world.characters), len(scene.world.locations))
    assert scene.world.clock.day == 1
    assert scene.value("orla", "orla", "birthplace") == "Sligo" and not scene.value("orla", "finn", "crime")


def test_a_players_word_on_the_worlds_own_things_is_an_ordinary_claim():
    scene = Scene(lighthouse())
    scene.post(
        '"Finn, somebody left that old logbook out in the yard."', said("Oh?", heard=[("logbook", "location", "yard")])
    )
    assert not scene.value("finn", "logbook", "location"), "He knows of no logbook."
    scene.post(
        '"Orla, somebody left that old logbook out in the yard."', said("Oh?", heard=[("logbook", "location", "yard")])
    )
    assert scene.value("finn", "logbook", "location") == "yard"


def test_an_earlier_command_of_a_line_is_answered_before_the_player_leaves():
    scene = Scene(lighthouse())
    assert "Gallery" in scene.post("ask Orla where the logbook is. go out").dialogue[-1].text


def test_a_reply_may_propose_a_gesture_a_feeling_and_an_option():
    scene = Scene(lighthouse())
    reply = said("Here.", gesture="smiles", feeling="warmer", do="Give the biscuit to Wren")
    before = scene.world.characters["orla"].relationships.relationships.get("wren")
    result = scene.post('"Orla, I could do with a biscuit."', reply)
    assert "give the biscuit to Wren" in scene.prompts[0]
    assert "Orla: Here. *smiles*" in result.text and "Orla gives the biscuit to you." in result.text
    assert scene.value("wren", "biscuit", "location") == "wren"
    assert before is None and scene.world.characters["orla"].relationships.get("wren").affinity >= 0.05


@pytest.mark.parametrize("proposed", ["give the silver watch to Wren", "fly to the moon", 7])
def test_what_she_would_refuse_if_asked_is_neither_offered_nor_done(proposed):
    scene = Scene(lighthouse())
    result = scene.post('"Orla, that silver watch would suit me."', said("Take it.", do=proposed, feeling="smitten"))
    assert "give the silver watch" not in scene.prompts[0]
    assert scene.value("orla", "silver_watch", "location") == "orla" and not result.report.model.fallbacks


@pytest.mark.parametrize(
    ("post", "replies", "speakers"),
    [
        ('"Bram, cold night."', [], ["Bram"]),
        ('"What do you two think of it?"', [], ["Ilse", "Bram"]),
        ('"Bram, does Ilse ever smile?"', [], ["Bram", "Ilse"]),
        ('"Ilse, who broke it?"', [said("Well, Bram? Own up.")], ["Ilse", "Bram"]),
        ('"Ilse, who broke it?"', [said("I think that Bram did.")], ["Ilse"]),
        ('*whispers to Ilse* "Is Bram drunk?"', [], ["Ilse"]),
        ("*I punch Bram*", [], ["Bram", "Ilse"]),
        ("*I shake the rain off*", [], ["Ilse"]),
        ("look", [], []),
    ],
)
def test_whoever_is_addressed_answers_and_others_join_in_with_cause(post, replies, speakers):
    scene = Scene()
    result = scene.post(post, *replies)
    assert scene.speakers == speakers
    assert [each.character_name for each in result.dialogue if each.character_id != "player"] == speakers


def test_a_later_speaker_has_heard_the_earlier_and_neither_writes_the_others_lines():
    scene = Scene()
    result = scene.post(
        '"What do you two think?"', said("Ilse: It will pass.\nBram: I agree with her."), said("Never.")
    )
    assert "It will pass." in scene.prompts[1] and "I agree" not in scene.prompts[1] + result.text
    assert result.text.endswith("Ilse: It will pass.\n\nBram: Never.")


def test_words_for_nobody_in_particular_go_on_with_the_same_partner():
    scene = Scene()
    scene.post('"Bram, cold night."')
    scene.post("Where are you from?")
    assert scene.speakers == ["Bram"]


def test_one_reply_answers_a_whole_post():
    scene = Scene()
    scene.post('"Ilse, hello." *I sit.* "Is it late?" *I yawn.* "Is there a bed?"')
    assert scene.speakers == ["Ilse"] and not scene.world.open_questions
    assert not scene.aether.tick(scene.world, 3).actions


def test_one_character_can_be_free_among_faithful_ones():
    scene = Scene(lighthouse(), voice="faithful")
    scene.world.characters["finn"].configure(voice="free")
    assert scene.post('"Finn, cold night."', said("Bitter.")).text.endswith("Finn: Bitter.")
    assert scene.post("ask Orla where the logbook is").dialogue[-1].text.startswith("Well, ")


@pytest.mark.parametrize(
    ("mode", "ending"),
    [("dialogue", "well?\nIlse: Quite."), ("cinematic", "\n\nILSE\n    Quite."), ("narrative", "\n\nIlse responds.")],
)
def test_host_modes_shape_a_reply_too(mode, ending):
    scene = Scene()
    scene.lined_up.append(said("Quite."))
    result = scene.aether.interact(scene.world, scene.session, '"Ilse, well?"', style=PresentationStyle(mode=mode))
    assert result.text.endswith(ending)
