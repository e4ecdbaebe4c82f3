"""Promises and debts: how they are made, kept, and believed broken."""

import pytest

from aether import Aether, Fact
from aether.content import load_scenario
from aether.modules import standard_modules


class Inn:
    def __init__(self, *, trust=0.0, pip=None, **more):
        scenario = {
            "name": "The inn",
            "locations": [{"name": "Inn", "exits": {"down": "Cellar"}}, {"name": "Cellar"}],
            "characters": [
                {"name": "Vesper", "role": "Player", "location": "Inn", "money": 10},
                {"name": "Oda", "location": "Inn", "money": 30},
                {"name": "Pip", "location": "Cellar", **(pip or {})},
            ],
            "items": [
                {"name": "seal", "location": "Cellar"},
                {"name": "lamp", "location": "Inn", "belongs_to": "oda", "price": 8},
                {"name": "chest", "location": "Inn", "is_container": True, "portable": False},
                {"name": "crown", "location": "Cellar", "hidden": True},
            ],
            **more,
        }
        self.aether = Aether(seed=3).use(*standard_modules())
        self.world = load_scenario(self.aether, scenario)
        self.session = self.world.create_session()
        self.vesper, self.oda, self.pip = (self.world.characters[each] for each in ("vesper", "oda", "pip"))
        self.vesper.learn(Fact("seal", "location", "cellar"))
        self.oda.update_relationship("vesper", trust_delta=trust)

    def type(self, *lines):
        return "\n".join(self.aether.interact(self.world, self.session, line).text for line in lines)

    @property
    def aims(self):
        return [goal.description for goal in self.vesper.goals.active]

    @property
    def trust(self):
        return self.oda.relationships.get("vesper").trust

    @property
    def feels_cheated(self):
        return self.oda.belief("vesper", "cheated") is not None


@pytest.mark.parametrize(
    ("line", "aim"),
    [
        ("promise Oda to bring the seal", "Bring Oda the seal by 12:00"),
        ("promise to bring the seal to Oda within an hour", "Bring Oda the seal by 09:00"),
        ("promise Oda the seal by tonight", "Bring Oda the seal by 23:59"),
        ("I promise to fetch the seal", "Bring Oda the seal by 12:00"),
        ("promise to pay Oda 5 by noon", "Pay Oda 5 coins by 12:00"),
        ("promise Oda I'll pay her five coins tomorrow", "Pay Oda 5 coins by 23:59 on day 2"),
        ("promise Oda 5 by 3 pm tomorrow", "Pay Oda 5 coins by 15:00 on day 2"),
    ],
)
def test_a_promise_becomes_a_goal_in_the_notes(line, aim):
    inn = Inn()
    inn.type(line)
    assert inn.aims == [aim] and aim in inn.type("notes")


@pytest.mark.parametrize(
    "line",
    ["promise Oda to be good", "promise Oda 0", "promise Oda the crown", "promise Oda the lamp", "promise Pip 5"],
)
def test_some_things_cannot_be_promised(line):
    inn = Inn()
    inn.type(line)
    assert inn.aims == []


def test_an_unheard_of_thing_is_refused_like_no_thing_at_all():
    inn = Inn()
    hidden, none = (inn.aether.act(inn.world, inn.vesper, "promise", thing=each) for each in ("crown", "unicorn"))
    assert not hidden.accepted and hidden.reason == none.reason


def test_a_kept_promise_earns_trust_and_one_answer():
    inn = Inn()
    inn.type("promise Oda the seal", "down", "take seal")
    assert "the seal" in inn.type("up").split("Oda says")[1]
    before = inn.trust
    assert inn.type("give seal to Oda", "wait 3").count("Oda says") == 1
    assert inn.trust >= before + 0.2 and inn.aims == []
    inn.type("wait 5 hours")
    assert not inn.feels_cheated


def test_a_run_of_small_promises_buys_no_more_trust_than_one():
    inn = Inn()
    inn.type("promise Oda 1", "pay Oda")
    after_one = inn.trust
    inn.type("promise Oda 1", "pay Oda")
    assert inn.vesper.money == 8 and 0 < after_one == inn.trust


def test_a_broken_promise_is_resented_and_reproached_until_it_is_made_good():
    inn = Inn()
    inn.type("promise to pay Oda 5 in ten minutes", "down", "wait 5")
    assert not inn.feels_cheated
    inn.type("wait 10")
    assert inn.feels_cheated and inn.trust <= -0.4
    assert "gave me your word" in inn.type("up")
    inn.type("buy lamp")
    assert not inn.vesper.has_item("lamp")
    resentful = inn.trust
    inn.type("pay Oda 5")
    assert not inn.feels_cheated and resentful < inn.trust < 0


def test_a_promise_kept_unseen_is_believed_broken():
    inn = Inn()
    inn.type("promise Oda the seal within an hour", "down", "take seal")
    inn.oda.state.location_id = "cellar"
    inn.type("up", "open chest", "put seal in chest", "close chest")
    inn.oda.state.location_id = "inn"
    inn.type("wait 70")
    assert inn.aims == [] and inn.feels_cheated
    inn.type("open chest", "wait 2")
    assert not inn.feels_cheated


def test_a_part_payment_leaves_the_rest_owing():
    inn = Inn()
    assert "3 coins" in inn.type("promise to pay Oda 5 by noon", "pay Oda 2").split("Oda says")[-1]
    assert inn.aims == ["Pay Oda 3 coins by 12:00"]
    assert "Repay Oda" in [each.label for each in inn.aether.options(inn.world, inn.vesper)]
    inn.type("pay Oda back")
    assert (inn.aims, inn.vesper.money, inn.oda.belief("vesper", "in_debt_to")) == ([], 5, None)
    assert "nothing" in inn.type("repay Oda")


def test_a_debtor_is_reminded_but_not_nagged():
    inn = Inn()
    assert inn.type("promise Oda 5", "down", "up", "down", "up").count("what you owe me") == 1


@pytest.mark.parametrize("line", ["borrow 5 from Oda", "Oda, lend me five coins", "ask Oda to lend me 5"])
def test_only_a_friend_lends(line):
    stranger, friend = Inn(), Inn(trust=0.4)
    for inn in (stranger, friend):
        inn.type(line)
    assert (stranger.vesper.money, stranger.aims) == (10, [])
    assert any("lend only to a friend" in each.why for each in stranger.oda.decisions())
    assert (friend.vesper.money, friend.oda.money, friend.aims) == (15, 25, ["Pay Oda 5 coins by 12:00"])


def test_a_friend_lends_only_so_much_and_only_once():
    inn = Inn(trust=0.4)
    inn.type("borrow 16 from Oda", "borrow 15 from Oda", "borrow 1 from Oda", "ask Oda for 5 coins")
    assert inn.vesper.money == 25


def test_only_a_friend_gives_credit():
    stranger, friend = Inn(), Inn(trust=0.4)
    for inn in (stranger, friend):
        inn.type("buy the lamp on credit")
    assert not stranger.vesper.has_item("lamp")
    assert friend.world.items["lamp"].belongs_to == "vesper"
    assert (friend.vesper.money, friend.aims) == (10, ["Pay Oda 7 coins by 12:00"])


def test_a_character_repays_a_loan_in_time_but_not_at_once():
    inn = Inn()
    inn.type("down", "lend Pip 3", "wait 30", "up")
    assert inn.pip.money == 3
    inn.type("wait 3 hours")
    assert (inn.pip.money, inn.vesper.money, inn.pip.goals.active) == (0, 10, [])


def test_a_character_borrows_to_buy_and_is_resented_if_it_cannot_repay():
    inn = Inn(pip={"money": 5, "goals": [{"description": "Get a light", "want": ["lamp", "location", "pip"]}]})
    inn.pip.learn(Fact("lamp", "location", "inn"))
    inn.pip.update_relationship("oda", trust_delta=0.5)
    inn.oda.update_relationship("pip", trust_delta=0.35)
    inn.aether.tick(inn.world, 20)
    assert inn.pip.has_item("lamp") and inn.oda.belief("pip", "in_debt_to").value == "oda"
    inn.aether.tick(inn.world, 260)
    assert inn.oda.belief("pip", "cheated").value == "oda"


def test_a_rule_can_have_a_character_promise_and_it_keeps_its_word():
    deed = {"try": "promise", "target": "?x", "parameters": {"thing": "seal", "within": 30}}
    inn = Inn(rules=[{"on": {"event": "money_paid", "actor": "?x", "target": "?me"}, "then": deed}])
    inn.oda.learn(Fact("seal", "location", "cellar"))
    assert "Oda promises to bring Vesper the seal" in inn.type("pay Oda 1", "wait 10")
    assert inn.vesper.has_item("seal") and not inn.oda.goals.active


def test_a_promise_is_undone_with_its_turn():
    inn = Inn()
    inn.type("wait", "promise Oda 5 in ten minutes")
    inn.aether.undo(inn.world, inn.session)
    inn.type("wait 20")
    assert not inn.feels_cheated
