"""Whether a rule or a trigger has fired, and the first thing that keeps it from firing. Nothing is changed."""

import json
from typing import Any

from aether import Character, NotFoundError, World
from aether.agency.rules.book import Rulebook, book_of
from aether.agency.rules.firing import held_as
from aether.agency.rules.matching import Match, Matcher
from aether.agency.rules.urges import Urge
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.insight import names
from aether.insight.rules import moments
from aether.insight.rules.firings import firings
from aether.insight.rules.verdicts import Finding, Verdict, finding, held_back
from aether.journal.tables import pair
from aether.language.en.grammar import listed
from aether.language.en.times import moment
from aether.mind.beliefs import hindsight
from aether.mind.records import URGE
from aether.mind.tables import WORLD
from aether.mind.views import View
from aether.rules.conditions import ME
from aether.rules.records import Firing
from aether.rules.rule import Rule

HOLDERS_SHOWN = 30


class Report(View):
    verdicts: list[Verdict]
    left_out: int
    """How many more characters go by the rule."""


def rule_meant(world: World, typed: str) -> str:
    """The world's own come before manners, so that a few words find them."""
    own = {name: [name] for name in tables_of(world).rules.rows}
    everything = {name: [name] for name in (*own, *world.rules)}
    is_own = names.matching(typed, own) and not names.matching(typed, everything, partly=False)
    return names.pick(typed, own if is_own else everything, "rule or trigger")


def report(
    world: World, modules: ModuleRegistry, name: str, who: Character | None = None, minute: int | None = None
) -> Report:
    """With no `who`, for those whose rule it is. `modules` must be those that the world is played with."""
    tables = tables_of(world)
    found, in_force = hindsight.as_of(tables, minute, lambda: _as_things_stand(world, modules, name, who))
    awaiting = {owner: rule for owner, rule in in_force.items() if rule.moment}
    at_moments = moments.latest(world, modules, awaiting, minute) if awaiting else {}
    verdicts = [
        each.model_copy(update={"finding": at_moments.get(each.character_id or WORLD, each.finding)})
        for each in found.verdicts
    ]
    return found.model_copy(update={"verdicts": verdicts})


def written_for(world: World, modules: ModuleRegistry, name: str, who: Character | None) -> dict[str, Any]:
    """A world's own rule may replace a manner for some characters only."""
    book = book_of(tables_of(world), modules.rules)
    return _as_written(world, modules, (book.named(name, who.id) if who else None) or book.namesakes(name)[0])


def _as_things_stand(
    world: World, modules: ModuleRegistry, name: str, who: Character | None
) -> tuple[Report, dict[str, Rule]]:
    """With the rule that each goes by. What came of a moment is still to be found."""
    book = book_of(tables_of(world), modules.rules)
    if not (namesakes := book.namesakes(name)):
        raise NotFoundError(f"There was no rule or trigger {name!r} on {moment(world.clock.minute)}.")
    first = namesakes[0]
    everyone = [WORLD] if first.is_trigger else [who.id] if who else _holders(world, book, first)
    if not first.is_trigger and not (everyone and everyone[0] in world.characters):
        raise NotFoundError(f"On {moment(world.clock.minute)}, there was no such character to have the rule {name!r}.")
    owners = everyone[:HOLDERS_SHOWN]
    in_force = {owner: rule for owner in owners if (rule := book.named(name, owner))}
    fired, verdicts = firings(world, next(iter(in_force.values()), first), owners), []
    for owner in owners:
        rule = in_force.get(owner)
        if rule is None:
            found = _not_in_force(world, namesakes, owner)
        else:
            found = moments.NEVER if rule.moment else _standing(world, modules, rule, owner)
        verdicts.append(
            Verdict(
                rule=name,
                is_trigger=first.is_trigger,
                character_id=owner or None,
                replaces_a_manner=rule is first and len(namesakes) > 1,
                on=_as_written(world, modules, rule).get("on") if rule else None,
                times=fired[owner][0],
                minutes=fired[owner][1],
                finding=found,
                waiting=_is_waiting(world, name, owner),
            )
        )
    return Report(verdicts=verdicts, left_out=len(everyone) - len(owners)), in_force


def _as_written(world: World, modules: ModuleRegistry, rule: Rule) -> dict[str, Any]:
    manner, written = modules.rules.manners().get(rule.name, (None, {}))
    return written if manner is rule else dict(json.loads(tables_of(world).rules.rows[rule.name].written))


def _holders(world: World, book: Rulebook, rule: Rule) -> list[str]:
    """Those for whom it has fired come first. If it is nobody's, those whom it names, or else anyone, show why."""
    everyone, rows = list(world.characters), tables_of(world).firings.rows
    holders = [who for who in everyone if book.named(rule.name, who)]
    holders.sort(key=lambda who: not rows.get(pair(who, rule.name), Firing()).times)
    return holders or [who for who in everyone if who in rule.who] or everyone[:1]


def _not_in_force(world: World, namesakes: list[Rule], owner: str) -> Finding:
    first, name = namesakes[0], world.label(owner)
    if first.is_trigger:
        return finding("switched_off", "it is switched off, with `enabled: false`")
    factions = {each.casefold() for each in world.characters[owner].factions}
    is_named = owner in first.who or not factions.isdisjoint(map(str.casefold, first.who))
    if not first.enabled and (is_named or not first.who or len(namesakes) == 1):
        return finding("switched_off", f"it is switched off for {name}, with `enabled: false`")
    if world.characters[owner].is_player:
        return finding("not_in_who", f"{name} is a player's character, who has only the rules that name it in `who`")
    theirs = next(each for each in reversed(namesakes) if each.who)
    return finding("not_in_who", f"{name} is not in its `who`, which has {listed(map(world.label, theirs.who))}")


def _standing(world: World, modules: ModuleRegistry, rule: Rule, owner: str) -> Finding:
    """For a rule with no `on`, which fires as its conditions come to hold."""
    tables, start = tables_of(world), Match({ME: owner} if owner else {})
    if found := held_back(world, modules, rule, owner, [start]):
        return found
    firing = tables.firings.rows.get(pair(owner, rule.name), Firing())
    matches = Matcher(tables, modules, world).all(rule.conditions, start)
    holding = {held_as(tables, rule, owner, match) for match in matches}
    if holding <= set(firing.holding) and firing.times:
        passed_over = " What came to hold during its `cooldown` was passed over." * bool(rule.cooldown)
        return finding("fired", f"its conditions still hold, and it fires again only after they cease to.{passed_over}")
    if tables.senseless(owner):
        status = tables.statuses.rows[owner]
        return finding("senseless", f"its conditions hold, but {world.label(owner)} is {status}, so it must wait")
    if world.ending:
        return finding("not_set_off", "its conditions hold, but the story has ended, and no more rules fire")
    return finding(
        "not_set_off",
        "its conditions hold, but it is looked at only when something that it tests changes. Fading is no change",
    )


def _is_waiting(world: World, name: str, owner: str) -> bool:
    duties = tables_of(world).duties.rows
    owed = (duty for who in ([owner] if owner else duties) for duty in duties.get(who, ()) if duty.kind == URGE)
    return any(Urge(*json.loads(str(duty.detail))).rule == name for duty in owed)
