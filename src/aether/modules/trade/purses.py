"""Moving money, and putting sums and dates in words."""

from aether.language.en.money import sum_in_words
from aether.language.en.times import time_of_day
from aether.limits import MOST_MONEY
from aether.modules.base import MINUTES_A_DAY, Refusal, World, worded


def sum_of(world: World, amount: int) -> str:
    return sum_in_words(world.template, amount)


def due_in_words(world: World, due: int) -> str:
    day, time = due // MINUTES_A_DAY + 1, time_of_day(due)
    return time if day == world.clock.day else worded(world, "money.due", time=time, day=day)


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
