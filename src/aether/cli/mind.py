"""`aether mind`: reading one character's mind."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperGroup

from aether import Aether, BeliefStatus, Character, NotFoundError, World
from aether.cli import deeds, evidence, saves, screen
from aether.cli.options import Json, Last, Save, Who, WorldNumber
from aether.cli.screen import styled
from aether.core import facts
from aether.domain.tables import tables_of
from aether.insight import names, topics
from aether.insight.truth.judge import Judge
from aether.language.en.times import moment
from aether.mind.beliefs import hindsight
from aether.mind.beliefs.believer import HELD
from aether.mind.knowledge import Outlook
from aether.mind.records import MemoryType
from aether.mind.views import Belief, MemoryRecord

SHOWN = 10
"""How many memories, and how many beliefs of a status, the overview has. Of ended beliefs, half as many."""

Topic = Annotated[list[str] | None, typer.Argument(metavar="[TOPIC]", help="A person, a thing, or words of a belief.")]
At = Annotated[str | None, typer.Option("--at", metavar="TIME", help="The time that the belief is about.")]
AsOf = Annotated[str | None, typer.Option("--as-of", metavar="TIME", help="The time at which it was held.")]


class MindCommands(TyperGroup):
    """Lets the command be left out, and --world stand anywhere."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        own: list[str] = []
        rest = list(args)
        for position, word in enumerate(args):
            if word.partition("=")[0] == "--world":
                end = position + (1 if "=" in word else 2)
                own, rest = args[position:end], args[:position] + args[end:]
        if rest[2:3] in (["-h"], ["--help"]):
            own.append(rest[2])
        elif len(rest) == 2 or (len(rest) > 2 and rest[2].startswith("-")):
            rest.insert(2, "show")
        return super().parse_args(ctx, [*own, *rest])


class Chosen(NamedTuple):
    save: str
    character: str
    world: int | None


class Opened(NamedTuple):
    aether: Aether
    world: World
    who: Character


def choose(context: typer.Context, save: Save, character: Who, world: WorldNumber = None) -> None:
    """Read or correct a character's mind. With no command, it is shown in brief."""
    context.obj = Chosen(save, screen.decoded(character), world)


@contextmanager
def opened(context: typer.Context, *, writing: bool = False) -> Iterator[Opened]:
    chosen: Chosen = context.obj
    with saves.existing(chosen.save, chosen.world, writing=writing) as (aether, world):
        yield Opened(aether, world, names.character(world, chosen.character))


def show(context: typer.Context, as_json: Json = False) -> None:
    """Beliefs by status, memories, goals, ties and secrets, in brief."""
    with opened(context) as (_, world, who):
        held, remembered = who.knowledge.all(), who.memory.episodic
        if as_json:
            screen.data(
                {"id": who.id, "name": who.name, "minute": world.clock.minute, "beliefs": held, "memories": remembered}
                | {"forgotten": who.memory.forgotten_count, "pins": who.memory.pinned, "secrets": who.secrets}
                | {"goals": who.goals.model_dump(mode="json"), "ties": list(who.relationships)}
            )
            return
        room = world.location_of(who.id)
        where = f", in {names.label(world, room)}" if room else "" if world.hosted else ", nowhere"
        screen.say(
            styled((who.name, "bold"), f"{where}, on {moment(world.clock.minute)}. Feeling {who.state.emotion}.")
        )
        _beliefs_by_status(world, held, SHOWN, Judge(world))
        gone = who.memory.forgotten_count
        screen.heading(
            f"Memories ({_part(len(remembered), SHOWN, 'memories')}{f'; {gone:,} forgotten' if gone else ''})"
        )
        _memories(remembered[-SHOWN:])
        _section("Pinned", [(pin.id, pin.text) for pin in who.memory.pinned])
        goals = {"active": who.goals.prioritize(), "completed": who.goals.completed, "failed": who.goals.failed}
        aims = [(status, str(goal.priority), goal.description) for status in goals for goal in goals[status][:SHOWN]]
        _section("Goals", aims)
        ties = [(names.label(world, tie.target_character_id), _feelings(dict(tie))) for tie in who.relationships]
        _section("Ties", ties)
        _section("Secrets", [(each.id, world.phrase(each.fact)) for each in who.secrets])


def beliefs(
    context: typer.Context,
    topic: Topic = None,
    status: Annotated[BeliefStatus | None, typer.Option(case_sensitive=False, help="Only this status.")] = None,
    at: At = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Every belief, or what was believed at one time about another."""
    with opened(context) as (_, world, who):
        found = [each for each in _asked(world, who, who.knowledge, topic, at, as_of) if status in (None, each.status)]
        _answer(world, f"What {who.name} believe{'d' if as_of else 's'}", found, at, as_of, as_json)


def thinks(
    context: typer.Context,
    others: Annotated[list[str], typer.Argument(metavar="OTHER...", help="Who, thinking of whom, and so on.")],
    about: Annotated[str | None, typer.Option(metavar="TOPIC", help="A person, a thing, or words of a belief.")] = None,
    at: At = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """What the character thinks that others believe, to any depth."""
    with opened(context) as (_, world, who):
        chain = [names.character(world, screen.decoded(each)) for each in others]
        outlook = who.thinks(*(each.id for each in chain))
        found = _asked(world, who, outlook, None if about is None else [about], at, as_of)
        supposes, believes = (" thought ", "believed") if as_of else (" thinks ", "believes")
        title = f"What {supposes.join(each.name for each in (who, *chain))} {believes}"
        _answer(world, title, [each for each in found if each.status in HELD], at, as_of, as_json)


def memories(
    context: typer.Context,
    forgotten: Annotated[bool, typer.Option("--forgotten", help="Those that have been forgotten.")] = False,
    last: Last = None,
    as_json: Json = False,
) -> None:
    """Every memory with its id, oldest first."""
    with opened(context) as (_, _, who):
        found = (who.memory.forgotten() if forgotten else who.memory.episodic)[-(last or 0) :]
        _remembered(found, f"{who.name} {'has forgotten' if forgotten else 'remembers'} nothing.", as_json)


def recall(
    context: typer.Context,
    query: Annotated[list[str], typer.Argument(metavar="WORDS...")],
    limit: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="The most memories to give.")] = 10,
    as_json: Json = False,
) -> None:
    """The memories that bear on some words, best first."""
    with opened(context) as (_, _, who):
        words = screen.decoded(" ".join(query))
        _remembered(who.recall(words, limit=limit), f"{who.name} recalls nothing about {words!r}.", as_json)


def decisions(context: typer.Context, last: Last = None, as_json: Json = False) -> None:
    """What the character chose to do, and for what. `aether why` takes their ids."""
    with opened(context) as (_, _, who):
        found = who.decisions(last)
        if as_json:
            screen.data(found)
        elif found:
            screen.say(*(styled(deeds.briefly(each), "  ", (each.why, "cyan")) for each in found))
        else:
            screen.say(f"{who.name} has made no decision.")


def changes(context: typer.Context, last: Last = None, as_json: Json = False) -> None:
    """Every change to the mind, with its cause."""
    with opened(context) as (_, _, who):
        found = who.mind_changes()[-(last or 0) :]
        if as_json:
            screen.data(found)
            return
        notes = [f"  ({each.memory_id + '; ' if each.memory_id else ''}{each.cause})" for each in found]
        lines = [styled(each.description, (note, "dim")) for each, note in zip(found, notes, strict=True)]
        screen.rows([(styled((moment(each.minute), "dim")), line) for each, line in zip(found, lines, strict=True)], "")


COMMANDS = (show, beliefs, thinks, memories, recall, decisions, changes)


def _asked(
    world: World, who: Character, outlook: Outlook, words: Sequence[str] | None, at: str | None, as_of: str | None
) -> list[Belief]:
    about, then = names.minute(world, at), names.minute(world, as_of)
    wanted = _topics_asked(world, who, screen.decoded(" ".join(words)), then) if words else None

    def read() -> list[Belief]:
        if about is not None:
            every = (
                dict.fromkeys((each.subject, each.attribute) for each in outlook.all()) if wanted is None else wanted
            )
            return [each for topic in every for each in outlook.values(*topic, at=about)]
        if wanted is None:
            found = outlook.all()
        else:
            found = [each for topic in wanted for each in outlook.belief_history(*topic, dated=True)]
        return found if then is None else [each for each in found if each.status in HELD]

    return hindsight.as_of(tables_of(world), then, read)


def _topics_asked(world: World, who: Character, typed: str, then: int | None) -> list[facts.Topic]:
    """Words may mean what was in mind then and has since been forgotten, or a thing by the name that it has now."""
    earlier: list[facts.Topic] = []
    if then is not None:
        with suppress(NotFoundError):
            earlier = hindsight.as_of(tables_of(world), then, lambda: topics.topics_meant(world, who, typed))
    with suppress(NotFoundError) if earlier else nullcontext():
        return list(dict.fromkeys([*topics.topics_meant(world, who, typed), *earlier]))
    return earlier


def _answer(world: World, title: str, found: list[Belief], at: str | None, as_of: str | None, as_json: bool) -> None:
    if as_json:
        screen.data(found)
        return
    for word, typed in (("on", as_of), ("about", at)):
        if (minute := names.minute(world, typed)) is not None:
            title += f", {word} {moment(minute)}"
    screen.say(styled((title, "bold"), "" if found else ": nothing."))
    # Asked for by a time, a belief about the present is about then, and today's truth is no measure of it.
    _beliefs_by_status(world, found, None, None if as_of or at else Judge(world))


def _beliefs_by_status(world: World, found: Sequence[Belief], most: int | None, judge: Judge | None) -> None:
    def falsehood(belief: Belief) -> str:
        fact = facts.Fact(belief.subject, belief.attribute, belief.value, belief.at)
        truth = judge.truth_against(fact) if judge and belief.status in HELD else None
        return f"  False: {truth}" if truth else ""

    for status in BeliefStatus:
        group = topics.telling_first(world, (each for each in found if each.status is status))
        shown = len(group) if most is None else most if status in HELD else most // 2
        lines = [
            (
                styled((each.id, "dim")),
                styled((f"{each.confidence:4.0%}" if status in HELD else "", evidence.COLOURS[status])),
                styled(topics.statement(each), (f"  ({topics.origin(world, each)})", "dim"), (falsehood(each), "red")),
            )
            for each in group[:shown]
        ]
        _section(f"{status.capitalize()} beliefs ({_part(len(group), shown, 'beliefs')})", lines)


def _part(count: int, most: int, command: str) -> str:
    return f"{count:,}" if count <= most else f"{most} of {count:,}; `{command}` lists all"


def _section(title: str, lines: Sequence[Sequence[screen.Line]]) -> None:
    if lines:
        screen.heading(title)
        screen.rows(lines)


def _remembered(found: Sequence[MemoryRecord], otherwise: str, as_json: bool) -> None:
    if as_json:
        screen.data(found)
    elif found:
        _memories(found, "")
    else:
        screen.say(otherwise)


def _memories(found: Sequence[MemoryRecord], indent: str = "  ") -> None:
    screen.rows([(each.id, styled((moment(each.minute), "dim")), _worded(each)) for each in found], indent)


def _worded(memory: MemoryRecord) -> screen.Line:
    marks = [memory.age, *["pinned"] * memory.pinned, *["forgotten"] * (memory.type is MemoryType.FORGOTTEN)]
    return styled(memory.perspective, (f"  ({', '.join(marks)})", "dim"))


def _feelings(tie: dict[str, object]) -> str:
    return (
        ", ".join(f"{name} {level:+.2f}" for name, level in tie.items() if isinstance(level, float) and level) or "none"
    )
