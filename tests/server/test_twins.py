"""A player's token learns nothing offstage.

Routes come from the app, and verbs and their parameters from the registry, so a new one is tried or fails a test here.
"""

import re
from typing import get_args, get_origin

import anyio
import pytest
from fault_tools import LONG
from mcp import Client
from server_house import ok
from server_twins import OFFSTAGE_IDS, WORLD, Twins, change_later

from aether import Aether, Fact
from aether.modules import built_in_names, rules_for
from aether.modules.base import Role
from aether.modules.requests.verbs import Errand
from aether.server.mcp import agent_server
from aether.server.seats import seat_of
from aether.server.text_seat import TextSeat

VERBS = Aether().use(*rules_for(built_in_names(), ())).engine.modules.actions.specs
MIND = f"{WORLD}/minds/robin"
IN_A_VERB = OFFSTAGE_IDS if LONG else ["dagger", "key", "late_comer", "spy", "edith", "vault", "hall", "trap_door"]
IN_A_REQUEST = ["dagger", "stranger", "vault", *(["trap_door", "key"] if LONG else [])]

TO_MARA = {"target_character_id": "mara"}
EVERYDAY = [name for name, spec in VERBS.items() if Role.EVERYDAY in spec.roles]
LIKE_THE_REST = set(EVERYDAY) - {"pull", "place_on", "pour", "push", "look_closer", "improvise"}
"""All everyday verbs find their things in one way, so a few stand for them all."""
SEARCHES = {"look_under", "look_behind"}
"""Mara would rightly find what is hidden in the kitchen."""
SUPPER = {"subject": "supper", "attribute": "venue", "value": "kitchen", "at": [5000, 5100]}
EXAMPLES = {
    "pick_up_item": {"item_id": "spoon"},
    "drop_item": {"item_id": "lamp"},
    "give_item": {"item_id": "lamp"},
    "use_item": {"item_id": "lamp"},
    "equip_item": {"item_id": "lamp", "slot": "hand"},
    "unequip_item": {"item_id": "hat"},
    "move": {"destination_location_id": "pantry"},
    "speak": {"topic": "Well."},
    "say_to": {"topic": "Well.", **TO_MARA},
    "ask_question": {"topic": "the weather", **TO_MARA},
    "answer_question": {"topic": "Well."},
    "whisper": {"topic": "Well.", **TO_MARA},
    "refuse": {"topic": "the weather"},
    "lock": {"passage_id": "door"},
    "unlock": {"passage_id": "door"},
    "open": {"passage_id": "door"},
    "close": {"passage_id": "door"},
    "open_container": {"container_id": "chest"},
    "close_container": {"container_id": "basket"},
    "put_in": {"container_id": "basket", "item_id": "lamp"},
    "take_from": {"container_id": "basket", "item_id": "apple"},
    "wait": {"minutes": 2},
    "examine": {"item_id": "lamp"},
    "search_location": {"location_id": "pantry"},  # a search of the kitchen would rightly find what is hidden there
    "present_evidence": {"item_id": "lamp", **TO_MARA},
    "hide": {"item_id": "lamp"},
    "eavesdrop": {"location_id": "hall"},
    "rest": {},
    "sleep": {},
    "wake": {},
    "carry_on": {"activity": "sweeping"},
    "request": {"action": {"type": "rest"}, "priority": 0, **TO_MARA},
    "confess": {"secret_id": "secret_1", **TO_MARA},
    "accuse": {"suspect_id": "mara"},
    "emote": {"text": "shrugs"},
    "message": {"topic": "Well.", **TO_MARA},
    **{verb: {} for verb in ("come_along", "stay_put", "part_company", "go_away", "let_pass", "keep_quiet")},
    **{verb: {} for verb in ("strike", "knock_out", "revive", "search_body", "quote_price", "repay")},
    **{verb: {"item_id": "lamp"} for verb in ("lend", "give_back", "sell")},
    **{verb: {"item_id": "spoon"} for verb in ("borrow", "buy", "haggle", "buy_on_credit")},
    **{verb: {"amount": 1} for verb in ("pay", "borrow_money", "lend_money")},
    "promise": {"thing": "spoon"},
    "bribe": {"item_id": "lamp", **TO_MARA},
    "threaten": TO_MARA,
    "unmask": {},
    "introduce": {"person_id": "mara"},
    **{verb: {"thing_id": "lamp"} for verb in EVERYDAY},
    "improvise": {"deed": "shake", "thing_id": "lamp"},
    **{verb: {} for verb in ("pass_the_time", "quarrel", "make_peace", "court", "break_off", "join_gathering")},
    **{verb: {} for verb in ("do_a_days_work", "have_a_meal", "buy_wares", "ask_for_food", "forage")},
    **{verb: {} for verb in ("rob_cash_box", "make_amends")},
    **{verb: {"gathering": SUPPER} for verb in ("invite", "stay_away", "end_gathering")},
    "plan_gathering": {"place": "kitchen", "after": 600},
}
"""Well-formed parameters for each verb, into which an id is put one slot at a time."""

LINES = [
    *("take {}", "examine {}", "open {}", "listen at {}", "think about {}", "ask {} to wait"),
    *("ask Mara about {}", "tell Mara about {}", "message {} hello"),
]
WALKS = ["go to {}", "follow {}", "ask Mara to go to {}"]
CLAIMS = ["tell Mara the spoon's metal is {}", "tell Mara the lamp is in the {}", "ask Mara where the {} is"]
OLD_NAMES = ["brass key", "Arthur", "Edith", "Hall", "Study", "Attic", "hatch"]
UNSEEN_NAMES = ["jewelled dagger", "dagger", "ruby ring", "Secret Vault", "vault", "Gallery", "Library", "Garden"]
GUESSABLE_NAMES = ["gold coin", "Doctor Quill", "Countess Vera", "bent key", "Lord Ashby", "iron trap door"]
"""Of things that are not `hidden`. In a typed claim or question, a right guess at one of these shows."""


def fillings(annotation, word):
    """The ways to put a word into a parameter of this type."""
    if annotation is str:
        return [word]
    if annotation is Fact:
        facts = [(word, "location", "kitchen"), ("lamp", "location", word), ("lamp", "maker", word)]
        facts += [(word, "location", None), (None, word, "true")]
        return [Fact(*each)._asdict() for each in facts]
    if get_origin(annotation) is list:
        return [[each] for each in fillings(get_args(annotation)[0], word)]
    if parts := get_args(annotation):  # a union, a choice of literals, or a type with its checks
        return [each for part in parts if isinstance(part, type) or get_args(part) for each in fillings(part, word)]
    assert annotation in (int, float, bool, type(None), Errand), f"Say how an id could be put in a {annotation}."
    return []


def attempts(verb, word):
    """The verb with the word as its target, and in each parameter: beside the example's, and beside only the needed."""
    fields, example = VERBS[verb].parameter_model.model_fields, EXAMPLES[verb]
    needed = {name: value for name, value in example.items() if fields[name].is_required() or name in TO_MARA}
    found = [{"type": verb, "parameters": example, "target_id": word}]
    for name, field in fields.items():
        gatherings = [SUPPER | {"subject": word}, SUPPER | {"value": word}]
        for value in gatherings if name == "gathering" else fillings(field.annotation, word):
            for others in (needed,) if isinstance(value, dict) else (example, needed):
                action = {"type": verb, "parameters": others | {name: value}, "target_id": "mara"}
                found += [action] * (action not in found)
    return found


def read_everything(twins):
    for path in ("{session}", "{session}/view", f"{WORLD}/map", MIND):
        ok(twins.ask("GET", path))
    for path in ("{session}/options", "{session}/perceptions", f"{MIND}/memories"):
        twins.list(path)
    for path in (f"{MIND}/beliefs", f"{WORLD}/rumours"):
        for each in twins.list(path):
            ok(twins.ask("GET", f"{path}/{each['id']}"))
    twins.play(text="notes")


def test_every_verb_has_a_well_formed_example():
    assert EXAMPLES.keys() == VERBS.keys()
    for verb, example in EXAMPLES.items():
        VERBS[verb].parameter_model.model_validate(example)


def test_the_author_can_tell_the_twins_apart(serve):
    twins = Twins(serve)
    for path in (f"{WORLD}/map", f"{WORLD}/events", f"{WORLD}/rumours", f"{WORLD}/cast"):
        with pytest.raises(AssertionError):
            twins.ask("GET", path, as_author=True)


@pytest.mark.parametrize("verb", [each for each in VERBS if each not in LIKE_THE_REST])
def test_an_offstage_id_in_any_slot_of_a_verb(serve, verb):
    twins = Twins(serve)
    # Verbs find their things in a few shared ways, so each takes every fourth word, and its neighbours the rest.
    for word in IN_A_VERB if LONG else IN_A_VERB[[*VERBS].index(verb) % 4 :: 4]:
        if (verb, word) == ("move", "hall"):  # Robin would get there, and see
            continue
        for action in attempts(verb, word):
            turn = twins.play(action=action)
            # Speech is left to stand, so that what it leaves in the mind is compared below.
            if not turn["refusals"] and "topic" not in VERBS[verb].parameter_model.model_fields:
                ok(twins.ask("POST", "{session}/undo"))
    twins.change(change_later)
    read_everything(twins)


@pytest.mark.parametrize("word", IN_A_REQUEST)
def test_an_offstage_id_in_any_slot_of_a_request(serve, word):
    twins = Twins(serve)
    for verb in VERBS if LONG else [*VERBS][IN_A_REQUEST.index(word) :: len(IN_A_REQUEST)]:  # as above, in turn
        if verb in SEARCHES:
            continue
        for errand in attempts(verb, word):
            twins.play(action={"type": "request", "parameters": EXAMPLES["request"] | {"action": errand}})
            ok(twins.ask("POST", "{session}/undo"))  # before Mara can go and see for herself


@pytest.mark.parametrize("knows_map", [False, True])
def test_a_guess_that_a_listener_repeats_is_still_only_a_word(serve, knows_map):
    twins = Twins(serve, knows_map=knows_map)
    twins.change(lambda _, world, busy: world.characters["mara"].update_relationship("robin", 0.9))
    for word in ("dagger", "stranger", "late_comer"):
        for claim in (Fact(word, "location", "pantry"), Fact("hat", f"{word}_of", word), Fact("key", "location", word)):
            twins.play(action={"type": "say_to", "parameters": {"claim": claim._asdict(), **TO_MARA}})
            about = claim._replace(value=None)._asdict()
            answer = twins.play(action={"type": "ask_question", "parameters": {"about": about, **TO_MARA}})
            assert "I heard from you" in answer["text"]
    twins.change(change_later)
    read_everything(twins)
    for option in twins.list("{session}/options"):
        if option["action"]["type"] in ("say_to", "ask_question"):
            twins.play(option_id=option["id"])
            ok(twins.ask("POST", "{session}/undo"))


@pytest.mark.parametrize(
    ("names", "lines"),
    [(OLD_NAMES, LINES + CLAIMS), (UNSEEN_NAMES, WALKS + LINES + CLAIMS), (GUESSABLE_NAMES, WALKS + LINES)],
    ids=["old", "unseen", "guessable"],
)
def test_an_offstage_name_in_a_typed_line(serve, names, lines):
    twins = Twins(serve)
    for name in names:
        for line in lines:
            twins.play(text=line.format(name))
    read_everything(twins)


def test_a_senseless_player_does_not_learn_where_it_was_carried(serve):
    def carry_off(_, world, busy):
        world.characters["robin"].state.status = "unconscious"
        world.characters["robin"].state.location_id = "cellar" if busy else "garden"

    twins = Twins(serve)
    twins.change(carry_off)
    twins.play(text="wait")
    read_everything(twins)


def test_what_is_missed_goes_by_the_name_that_it_had(serve):
    def swap(_, world, busy):
        world.items["spoon"].move_to("cellar")
        world.items["spoon"].name = "murder weapon" if busy else "spoon"

    twins = Twins(serve)
    twins.play(text="go to the pantry")
    twins.change(swap)
    assert "the spoon is no longer" in twins.play(text="go to the kitchen")["text"]
    read_everything(twins)


def chat(line, **more):
    return {"model": "twin", "messages": [{"role": "user", "content": line}], **more}


GUESS = {"action": {"type": "speak", "parameters": {"claim": Fact("dagger", "location", "vault")._asdict()}}}
BODIES = {
    "turns": [GUESS, {"text": "wait"}, {"option_id": "examine-000000000000"}, {"action": {"type": "fly"}}, {}],
    "stream": [GUESS, {"text": "ask Mara about Arthur"}, {"text": "go to the vault"}],
    "reroll": [{}],
    "undo": [None],
    "redo": [None, None],
    "fork": [{}, {"name": "other"}, {"name": "branch_7"}, {"from_turn_id": "turn_0"}],
    "checkout": [{"branch_id": "main"}, {"branch_id": "branch_7"}],
    "completions": [chat("look"), chat("wait", stream=True), chat("go to the vault"), chat("undo")],
}
"""What to post to each route that a player's token may post to, by the last part of its path."""


@pytest.mark.parametrize("knows_map", [False, True])
def test_every_route(serve, knows_map):
    twins = Twins(serve, knows_map=knows_map)
    paths = ok(twins.both[0].client.get("/openapi.json"))["paths"]
    values = {
        "world_id": ["twin"],
        "character_id": ["robin", "arthur", "edith", "stranger"],
        "belief_id": [twins.list(f"{MIND}/beliefs")[0]["id"], "belief_0"],
        "rumour_id": [twins.list(f"{WORLD}/rumours")[0]["id"], "rumour_0"],
        "decision_id": ["decision_1"],
        "memory_id": ["mem_1"],
        "change": ["pin"],
        "ruling": ["approve"],
        "curation_id": ["curation_1"],
        "intention_id": ["intention_1"],
        "slot_name": ["quick"],
        "goal_id": ["goal_1"],
        "outcome": ["fail"],
    }
    queries = {
        "viewer": ["robin", *OFFSTAGE_IDS],
        "about": ["mara", *OFFSTAGE_IDS],
        "words": [*OFFSTAGE_IDS, *OLD_NAMES, *UNSEEN_NAMES, *GUESSABLE_NAMES],
        "cursor": ["now", "0.0", "3.0", "99.0"],
        "branch": ["main"],
        "minute": [480],
        "status": ["active", "revised"],
        "whole": [True],
        "wrong": [True, False],
        "seen": [1],
        "since": ["0", "9.9"],
        "before": ["0", "9.9"],
        "after": [0],
        "seconds": [0],
        "offset": [1],
        "limit": [1],
    }
    answered = set()
    for template, methods in paths.items():
        filled = [template.replace("/worlds/{world_id}/sessions/{session_id}", "{session}")]
        for name in set(re.findall(r"\{(\w+)\}", filled[0])) - {"session"}:
            filled = [path.replace(f"{{{name}}}", value) for path in filled for value in values[name]]
        for path, (method, about) in ((path, each) for path in filled for each in methods.items()):
            if (method, path) == ("delete", "{session}"):  # it ends the game, so it comes last
                continue
            posted = BODIES.get(template.rpartition("/")[2]) if method == "post" else None
            if not posted and twins.ask(method, path).status_code == 403:
                continue
            assert method == "get" or posted, f"Say what a player might send to {template}."
            requests = [{"json": body} for body in posted or [None]]
            asked = [each["name"] for each in about.get("parameters", ()) if each["in"] == "query"]
            requests += [{"params": {name: value}} for name in asked for value in queries[name]]
            if any(each["name"] == "Idempotency-Key" for each in about.get("parameters", ())):
                requests += [requests[0] | {"headers": {"Idempotency-Key": template}}] * 2
            if [request for request in requests if twins.ask(method, path, **request).is_success]:
                answered.add((method, template))
    twins.list("{session}/turns")
    read_everything(twins)
    assert twins.ask("DELETE", "{session}").status_code == 204
    assert len(answered) >= 25


def test_an_agent_by_mcp(serve):
    calls = [("look", {}), ("options", {}), ("recall", {})]
    for name in (*UNSEEN_NAMES, *GUESSABLE_NAMES):
        calls += [("options", {"containing": name}), ("recall", {"about": name}), ("act", {"command": f"go to {name}"})]
    calls += [("act", {"command": f"message {name} hello"}) for name in OLD_NAMES] + [
        ("recall", {}),
        ("transcript", {}),
    ]

    async def told(seat):
        async with Client(agent_server(seat)) as client:
            assert {each.name for each in (await client.list_tools()).tools} == {tool for tool, _ in calls}
            return [(await client.call_tool(*each)).content[0].text for each in calls]

    def seated(twin):
        session_id = twin.session.rpartition("/")[2]
        return twin.client.host.read(
            "twin", lambda aether, world: TextSeat(aether, world, *seat_of(world, session_id)[:2])
        )

    quiet, busy = (anyio.run(told, seated(twin)) for twin in Twins(serve).both)
    assert quiet == busy and "Kitchen" in quiet[0]
