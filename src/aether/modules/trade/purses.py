"""Moving money."""

from aether.language.en.money import sum_in_words
from aether.limits import MOST_MONEY
from aether.modules.base import Refusal, World


def sum_of(world: World, amount: int) -> str:
    return sum_in_words(world.template, amount)


def require_money(world: World, actor_id: str, amount: int) -> None:
    money = world.characters[actor_id].money
    if money < amount:
        raise Refusal("pay.short" if money else "pay.penniless", sum=sum_of(world, money))


def hand_over(world: World, payer_id: str, payee_id: str, amount: int) -> None:
    payer, payee = world.characters[payer_id], world.characters[payee_id]
    if payee.money + amount > MOST_MONEY:
        raise Refusal("pay.overflowing", person=payee_id)
    payer.money -= amount
    payee.money += amount
