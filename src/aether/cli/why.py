"""`aether why`: the evidence behind a belief, the reasons for a deed or for none, or what came of a rule."""

from functools import partial
from typing import Annotated

import typer

from aether import AetherValidationError, Character, NotFoundError, World
from aether.cli import deeds, evidence, module_files, rule_verdicts, saves, screen
from aether.cli.options import Json, Save, WorldNumber
from aether.core.facts import Topic
from aether.insight import names, topics
from aether.insight.evidence import Explainer
from aether.mind.beliefs.believer import HELD

EARLIER_SHOWN = 3
TOPICS_SHOWN = 8


def why(
    save: Save,
    character: Annotated[
        str | None, typer.Argument(metavar="CHARACTER", help="An id or a name. With --rule, it may be left out.")
    ] = None,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]", help="A person, a thing, an id, or some words. With none, the latest deed."),
    ] = None,
    deed: Annotated[bool, typer.Option("--deed", help="The topic is something that the character did.")] = False,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="The latest deed at or before this time.")] = None,
    instead: Annotated[str | None, typer.Option("--not", metavar="WORDS", help="Why not this deed instead?")] = None,
    rule: Annotated[str | None, typer.Option(metavar="NAME", help="Why did this rule or trigger not fire?")] = None,
    whole: Annotated[bool, typer.Option("--all", help="Leave out no evidence and nothing earlier.")] = False,
    world_number: WorldNumber = None,
    module: module_files.Files = None,
    as_json: Json = False,
) -> None:
    """Show why a character believes something, did something or does nothing; or why a rule did not fire."""
    if character is None and rule is None:
        raise typer.BadParameter("Name a CHARACTER, or a rule with --rule.")
    if rule is not None and (topic or deed or instead is not None):
        raise AetherValidationError(
            "--rule goes with no topic, --deed or --not. Put quotes round a name of several words."
        )
    with saves.existing(save, world_number) as (aether, world):
        who = None if character is None else names.character(world, screen.decoded(character))
        minute, rules = (
            names.minute(world, at),
            partial(saves.rules_to_preview, aether, world, module_files.loaded(module)),
        )
        if rule is not None:
            rule_verdicts.explain(world, rules(), screen.decoded(rule), who, minute, as_json=as_json)
            return
        assert who is not None
        words, other = screen.decoded(" ".join(topic or ())), instead and screen.decoded(instead)
        no_belief = None
        if topic and not deed and at is None and instead is None:
            try:
                meant = topics.topics_meant(world, who, words)
            except NotFoundError as error:
                no_belief = error
            else:
                _why_believed(world, who, meant, words, whole, as_json)
                return
        try:
            deeds.explain(world, rules, who, words, minute, other, whole=whole, as_json=as_json)
        except NotFoundError as no_deed:
            raise no_belief or no_deed from None


def _why_believed(world: World, who: Character, meant: list[Topic], words: str, whole: bool, as_json: bool) -> None:
    histories = list(filter(None, (who.knowledge.belief_history(*each, dated=True) for each in meant)))
    histories = topics.narrowed(world, histories, words)
    held, earlier, left_out = [], [], 0
    for number, history in enumerate(histories):
        ended = [each for each in reversed(history) if each.status not in HELD]
        if whole or number < TOPICS_SHOWN:
            held += [each for each in history if each.status in HELD]
            earlier += ended if whole else ended[:EARLIER_SHOWN]
        left_out += len(history)
    left_out -= len(held) + len(earlier)
    trees = Explainer(world, whole=whole).explain(who.id, [*held, *earlier])
    now, before = trees[: len(held)], trees[len(held) :]
    if as_json:
        screen.data({"character_id": who.id, "beliefs": now, "earlier": before, "left_out": left_out})
        return
    if not now:
        screen.say(f"{who.name} believes nothing about {words!r}{' now' if before else ''}.")
    # What was rejected may never have been believed: the tombstone, or a hold, can come before the telling.
    rejected = [each for each in before if topics.is_rejected(world, who, each.belief)]
    former = [each for each in before if each not in rejected]
    for title, group in (("believes", now), ("used to believe", former), ("has rejected", rejected)):
        if group:
            screen.heading(f"{who.name} {title}")
        for explained in group:
            screen.tree(evidence.drawn(world, explained))
    if left_out:
        screen.say()
        screen.note(f"{screen.counted(left_out, 'more belief')}; --all shows them.")
