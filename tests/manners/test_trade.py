"""Buying, selling and paying, as a player types them and as characters plan them."""

import pytest

from aether import Aether, Fact
from aether.content import load_scenario
from aether.modules import standard_modules


class Shop:
    def __init__(self, *, oda=None, pip=None, **more):
        scenario = {
            "name": "The herb shop",
            "locations": [{"name": "Shop", "exits": {"south": "Lane"}}, {"name": "Lane"}],
            "characters": [
                {"name": "Vesper", "role": "Player", "location": "Shop", "money": 20},
                {"name": "Ansel", "location": "Shop"},
                {"name": "Oda", "location": "Shop", "money": 30, **(oda or {})},
                {"name": "Pip", "location": "Lane", **(pip or {})},
            ],
            "items": [
                {"name": "poppy", "location": "Shop", "belongs_to": "oda", "price": 3},
                {"name": "lamp", "location": "Shop", "belongs_to": "oda", "price": 10},
                {"name": "phial", "owner": "oda", "belongs_to": "oda", "price": 6},
                {"name": "stool", "location": "Shop", "belongs_to": "oda"},
                {"name": "ring", "owner": "vesper", "price": 12},
                {"name": "seal", "location": "Lane"},
            ],
            **more,
        }
        self.aether = Aether(seed=3).use(*standard_modules())
        self.world = load_scenario(self.aether, scenario)
        self.session = self.world.create_session()
        people = self.world.characters
        self.vesper, self.ansel, self.oda, self.pip = (people[each] for each in ("vesper", "ansel", "oda", "pip"))

    def type(self, *lines):
        return "\n".join(self.aether.interact(self.world, self.session, line).text for line in lines)

    def options(self, verb):
        return [each.label for each in self.aether.options(self.world, self.vesper) if each.action.type == verb]


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ("pay Oda 5", 5),
        ("give Oda five coins", 5),
        ("give 5 gold to Oda", 5),
        ("hand Oda a coin", 1),
        ("pay Oda a dozen", 12),
    ],
)
def test_money_is_paid_however_it_is_put(line, amount):
    shop = Shop()
    shop.type(line)
    assert (shop.vesper.money, shop.oda.money) == (20 - amount, 30 + amount)


@pytest.mark.parametrize("line", ["pay Oda 21", "pay Oda 0", "pay Oda -5", "pay Oda 2.5", "pay me 5", "pay Pip 5"])
def test_no_money_moves_on_a_bad_payment(line):
    shop = Shop()
    shop.type(line)
    assert (shop.vesper.money, shop.oda.money, shop.pip.money) == (20, 30, 0)


@pytest.mark.parametrize("line", ["buy a poppy", "buy the poppy from Oda", "pay for the poppy", "pay Oda 3 for poppy"])
def test_a_sale_moves_the_thing_the_money_and_the_title(line):
    shop = Shop()
    assert "Vesper buys the poppy from Oda for 3 coins." in shop.type(line, "wait 5")
    poppy = shop.world.items["poppy"]
    assert (poppy.holder_id, poppy.belongs_to, poppy.price, shop.vesper.money) == ("vesper", "vesper", None, 17)
    assert shop.ansel.belief("poppy", "belongs_to").value == "vesper"
    assert shop.pip.belief("poppy", "belongs_to").value == "oda"
    assert shop.oda.belief("vesper", "stole") is None


def test_a_sale_makes_no_liar_of_whoever_names_the_old_owner():
    shop = Shop()
    old_news = {"topic": "It is Oda's.", "claim": Fact("poppy", "belongs_to", "oda")}
    assert shop.aether.act(shop.world, shop.ansel, "speak", **old_news).accepted
    shop.type("buy poppy")
    shop.pip.state.location_id = "shop"
    assert shop.aether.act(shop.world, shop.pip, "speak", **old_news).accepted
    assert [shop.oda.relationships.get(who).suspicion for who in ("ansel", "pip")] == [0, 0]


def test_a_low_offer_is_met_with_the_least_that_will_do():
    shop = Shop()
    assert "8 coins" in shop.type("offer Oda 5 for the lamp")
    assert shop.vesper.money == 20
    shop.type("offer Oda 8 for the lamp")
    assert shop.vesper.has_item("lamp") and shop.vesper.money == 12


def test_haggling_draws_out_the_lowest_price():
    shop = Shop()
    assert "8 coins" in shop.type("haggle with Oda over the lamp")
    assert "20 coins" in shop.type("money")


def test_a_thing_just_priced_is_it_and_several_are_bought_at_once():
    shop = Shop()
    shop.type("how much is the lamp?", "buy it", "buy poppy and phial")
    assert shop.vesper.money == 1


def test_what_was_lent_is_not_for_sale():
    shop = Shop()
    shop.type("lend ring to Oda")
    assert "ring" not in shop.type("what do you sell?")


def test_the_greedy_do_not_haggle():
    shop = Shop(oda={"personality": {"traits": ["greedy"]}})
    assert "10 coins" in shop.type("offer Oda 9 for the lamp")
    assert not shop.vesper.has_item("lamp")


def test_offering_a_thing_still_gives_it():
    shop = Shop()
    shop.type("offer ring to Oda")
    assert shop.oda.has_item("ring") and shop.vesper.money == 20


@pytest.mark.parametrize(
    "line", ["how much is the phial?", "ask Oda about the phial", "what does the phial cost?", "what do you sell?"]
)
def test_the_seller_alone_answers_about_a_price(line):
    shop = Shop()
    text = shop.type(line)
    assert "6 coins" in text and "Ansel" not in text
    assert shop.vesper.belief("phial", "price").value == 6
    assert "Buy the phial from Oda" in shop.options("buy")


def test_prices_and_money_show_in_the_worlds_own_currency():
    shop = Shop(templates={"money.one": "a crown", "money.many": "{amount} crowns"})
    assert "a poppy (3 crowns)" in shop.type("look")
    assert "marked at 10 crowns" in shop.type("x lamp")
    assert shop.vesper.belief("lamp", "price").value == 10
    assert "Vesper pays Oda a crown." in shop.type("give Oda a crown")
    assert "Vesper has 19 crowns." in shop.type("i")


def test_only_what_is_known_to_be_for_sale_is_an_option():
    assert sorted(Shop().options("buy")) == ["Buy the lamp from Oda", "Buy the poppy from Oda"]


def test_what_is_unpriced_or_unaffordable_stays_put():
    shop = Shop()
    shop.vesper.money = 2
    assert "3 coins" in shop.type("buy poppy", "buy stool")
    assert (shop.vesper.inventory.item_ids, shop.vesper.money) == (["ring"], 2)


def test_a_thief_is_served_until_word_arrives():
    shop = Shop()
    shop.pip.learn(Fact("vesper", "stole", "seal"))
    shop.pip.configure(gossip_priority=0)
    shop.aether.act(shop.world, shop.vesper, "buy", item_id="poppy")
    assert shop.vesper.has_item("poppy")
    shop.oda.learn(Fact("vesper", "stole", "seal"))
    shop.aether.act(shop.world, shop.vesper, "buy", item_id="lamp")
    assert "the seal" in shop.vesper.memory.episodic[-1].summary and not shop.vesper.has_item("lamp")
    refusal = shop.oda.decisions(1)[0]
    assert "serve no thief" in refusal.why and Fact("vesper", "stole", "seal") in refusal.beliefs


def test_an_author_can_replace_the_refusal():
    fence = {"name": "serve no thief", "on": {"requested": "sell"}, "then": {"agree": "No questions asked."}}
    shop = Shop(rules=[fence])
    shop.oda.learn(Fact("vesper", "stole", "seal"))
    assert "No questions asked." in shop.type("buy poppy")
    assert shop.vesper.has_item("poppy")


def test_a_thief_may_pay_for_the_very_thing():
    shop = Shop()
    shop.aether.act(shop.world, shop.vesper, "pick_up_item", item_id="poppy")
    assert shop.ansel.belief("vesper", "stole")
    shop.aether.act(shop.world, shop.vesper, "buy", item_id="poppy")
    assert [each.belief("vesper", "stole") for each in (shop.oda, shop.ansel)] == [None, None]
    assert not shop.ansel.goals.active


def test_what_was_pocketed_unseen_can_be_paid_for():
    shop = Shop()
    shop.vesper.add_item("poppy")
    shop.oda.update_relationship("vesper", trust_delta=-0.3)
    assert "buys the poppy" in shop.type("pay for the poppy")


def test_a_thief_who_gives_it_back_is_served_again():
    shop = Shop()
    shop.aether.act(shop.world, shop.vesper, "pick_up_item", item_id="stool")
    shop.aether.act(shop.world, shop.vesper, "buy", item_id="poppy")
    assert not shop.vesper.has_item("poppy")
    assert "buys the poppy" in shop.type("give stool to Oda", "buy poppy")


def test_an_owner_who_is_offered_her_own_knows_the_thief():
    shop = Shop()
    shop.vesper.add_item("phial")
    shop.type("sell phial to Oda")
    assert shop.vesper.money == 20 and shop.oda.belief("vesper", "stole").value == "phial"


def test_the_price_follows_ties_and_misdeeds():
    friend, bully = Shop(), Shop()
    friend.oda.update_relationship("vesper", trust_delta=0.8, affinity_delta=0.7)
    bully.oda.learn(Fact("vesper", "threatened", "pip"))
    for shop in (friend, bully):
        shop.aether.act(shop.world, shop.vesper, "buy", item_id="lamp")
    assert friend.vesper.money == 13
    assert bully.vesper.money <= 7
    assert Fact("vesper", "threatened", "pip") in bully.oda.decisions(1)[0].beliefs


def test_a_dealer_buys_at_half_and_sells_on():
    shop = Shop()
    shop.type("sell ring to Ansel", "sell ring to Oda for 11")
    assert shop.vesper.has_item("ring")
    shop.type("sell the ring to Oda")
    ring = shop.world.items["ring"]
    assert (ring.holder_id, ring.belongs_to, ring.price, shop.vesper.money) == ("oda", "oda", 12, 26)


def test_no_friend_gains_by_buying_and_selling_back():
    shop = Shop()
    shop.oda.update_relationship("vesper", trust_delta=1, affinity_delta=1)
    shop.type("offer Oda 5 for the lamp", "sell lamp to Oda for 6", "sell lamp to Oda")
    assert shop.oda.has_item("lamp") and shop.vesper.money <= 20


def test_what_is_believed_stolen_is_not_bought():
    shop = Shop()
    shop.oda.learn(Fact("pip", "stole", "ring"))
    shop.aether.act(shop.world, shop.vesper, "sell", item_id="ring", target="oda")
    assert shop.vesper.has_item("ring") and "buy nothing stolen" in shop.oda.decisions(1)[0].why


def test_wares_are_not_given_away():
    shop = Shop()
    assert "6 coins" in shop.type("ask Oda for the phial")
    assert shop.oda.has_item("phial")


@pytest.mark.parametrize(("ware", "left"), [("lamp", 2), ("phial", 6)])
def test_a_character_buys_what_it_wants(ware, left):
    shop = Shop(pip={"money": 12, "goals": [{"description": "Get it", "want": [ware, "location", "pip"]}]})
    shop.pip.learn(Fact("oda", "location", "shop"))
    shop.pip.learn(Fact(ware, "location", shop.world.items[ware].holder_id or "shop"))
    shop.aether.tick(shop.world, 15)
    assert shop.pip.has_item(ware) and shop.pip.money == left
    assert not shop.world.events.by_type("item_picked_up")


def test_a_character_who_cannot_pay_goes_without():
    shop = Shop(pip={"money": 2, "goals": [{"description": "Get it", "want": ["lamp", "location", "pip"]}]})
    shop.pip.learn(Fact("lamp", "location", "shop"))
    shop.aether.tick(shop.world, 90)
    assert shop.pip.state.location_id == "shop" and not shop.pip.has_item("lamp")


def test_a_rule_can_weigh_a_payment():
    moment = {"event": "money_paid", "actor": "?x", "target": "?me", "amount": "?n"}
    shop = Shop(rules=[{"on": moment, "when": [["?n", ">=", 5]], "then": {"say": "All of {n}, {x}!"}}])
    assert "All of" not in shop.type("pay Ansel 4")
    assert "All of 5, Vesper!" in shop.type("pay Ansel 5")


def test_a_refusal_tells_nothing_of_what_is_unseen():
    with_it, without = Shop(), Shop()
    without.world.items["seal"].belongs_to, without.world.items["seal"].price = "oda", 4
    reasons = {each.aether.act(each.world, each.vesper, "buy", item_id="seal").reason for each in (with_it, without)}
    assert reasons == {"Nobody here is selling that."}
