"""`aether mind`: changing one character's mind. Each change is a commit whose cause names the command."""

import sys
from typing import Annotated

import typer

from aether import AetherValidationError, Character, Fact, Source, World
from aether.cli import screen
from aether.cli.mind import opened
from aether.cli.options import Json
from aether.cli.screen import styled
from aether.insight import curations, follows, topics
from aether.insight.curations import curate
from aether.insight.pending import Sieve
from aether.insight.pending import waiting as waiting_in
from aether.language.en.times import moment

MemoryId = Annotated[str, typer.Argument(metavar="MEMORY", help="A memory's id, such as mem_12.")]
Sentence = Annotated[list[str], typer.Argument(metavar="TEXT...")]
Value = Annotated[
    list[str],
    typer.Argument(metavar="FACT...", help="A belief's id, a sentence in quotes, or SUBJECT ATTRIBUTE VALUE."),
]


def correct(context: typer.Context, memory: MemoryId, text: Sentence) -> None:
    """Replace a memory's words, and what is believed on them. `changes` keeps both versions."""
    with opened(context, writing=True) as (_, world, who):
        words, before = screen.decoded(" ".join(text)), follows.convictions(who)
        record = curate(world, who.id, "correct", lambda: who.memory.correct(memory.lower(), words))
        screen.say(f"Corrected {record.id}: {record.perspective}", *_what_follows(who, before))


def plant(context: typer.Context, text: Sentence) -> None:
    """Have the character believe a sentence."""
    with opened(context, writing=True) as (_, world, who):
        words, before = screen.decoded(" ".join(text)), follows.convictions(who)
        facts = curate(world, who.id, "plant", lambda: curations.plant(world, who.id, words))
        how = "as a fact" if facts[0].subject else "as plain words, since it could not be read as a fact"
        screen.say(f"Planted {how}.", *_what_follows(who, before))


def _what_follows(who: Character, before: follows.Convictions) -> list[str]:
    found = follows.between(before, follows.convictions(who))
    weaker = [each for each in found.changed if each not in found.firmer]
    kinds = {"Now believes": found.gained, "No longer believes": found.lost, "Surer": found.firmer, "Less sure": weaker}
    return [f"  {title}: {each}" for title, statements in kinds.items() for each in statements]


def forget(context: typer.Context, memory: MemoryId) -> None:
    """Put a memory out of mind, with what rests on it alone."""
    with opened(context, writing=True) as (_, world, who):
        record = who.memory.get(memory.lower())
        curate(world, who.id, "forget", lambda: who.memory.forget(record.id))
    screen.say(f"Forgot {record.id}: {record.perspective}")


def restore(context: typer.Context, memory: MemoryId) -> None:
    """Bring back a forgotten memory."""
    with opened(context, writing=True) as (_, world, who):
        record = curate(world, who.id, "restore", lambda: who.memory.restore(memory.lower()))
    screen.say(f"Restored {record.id}: {record.perspective}")


def pin(context: typer.Context, memory: MemoryId) -> None:
    """Keep a memory from ever fading."""
    with opened(context, writing=True) as (_, world, who):
        record = curate(world, who.id, "pin", lambda: who.memory.pin(memory.lower()))
    screen.say(f"Pinned {record.id}: {record.perspective}")


def erase(
    context: typer.Context,
    memory: MemoryId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first, as is done on a terminal.")] = False,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="Erase every text that quotes it, too.")] = False,
) -> None:
    """Destroy a memory's words, in every mind and branch."""
    with opened(context, writing=True) as (aether, world, who):
        record = who.memory.get(memory.lower())
        if sys.stdin.isatty() and not yes:
            screen.say(f"{record.id}: {record.perspective}", "Erase its words for good? This cannot be undone. (y/N)")
            if screen.decoded(sys.stdin.buffer.readline()).strip().casefold() not in ("y", "yes"):
                raise AetherValidationError("Nothing was erased.")
        aether.erase(world, who, record.id, everywhere=everywhere)
    screen.say(f"Erased {record.id}.")


def reject(context: typer.Context, fact: Value) -> None:
    """Keep a value from being believed, however often heard."""
    with opened(context, writing=True) as (_, world, who):
        meant = topics.fact_meant(world, who, [screen.decoded(each) for each in fact])
        clause = _as_ruled(world, who, meant)
        curate(world, who.id, "reject", lambda: who.knowledge.reject(meant))
    screen.say(f"Rejected: {clause}")


def approve(context: typer.Context, fact: Value) -> None:
    """Let a pending value through, or lift its tombstone."""
    with opened(context, writing=True) as (_, world, who):
        meant = topics.fact_meant(world, who, [screen.decoded(each) for each in fact])
        clause = _as_ruled(world, who, meant)
        curate(world, who.id, "approve", lambda: who.knowledge.approve(meant))
    screen.say(f"Approved: {clause}")


def _as_ruled(world: World, who: Character, fact: Fact) -> str:
    """A ruling may come before the value is heard, but a mistyped one must not look as if it had done something."""
    beliefs = who.knowledge.belief_history(fact.subject, fact.attribute, dated=True)
    heard = any(each.value == fact.value for each in beliefs) or any(
        each.fact == fact for each in who.knowledge.pending()
    )
    return world.phrase(fact) + ("" if heard else f" ({who.name} has no such belief, so nothing changes yet.)")


def hold(
    context: typer.Context,
    attribute: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this attribute, such as location.")
    ] = None,
    source: Annotated[Source | None, typer.Option(case_sensitive=False, help="Only from this source.")] = None,
) -> None:
    """Keep new beliefs of some kind pending until approved."""
    with opened(context, writing=True) as (_, world, who):
        if attribute is not None:
            attribute = topics.attribute_meant(screen.decoded(attribute), who.knowledge.all())
        curate(world, who.id, "hold", lambda: who.knowledge.hold(attribute=attribute, source=source))
    screen.say(f"Holding for approval: {attribute or 'any attribute'}, from {source or 'any source'}.")


def release(context: typer.Context) -> None:
    """End every hold. What was pending is weighed like any other evidence."""
    with opened(context, writing=True) as (_, world, who):
        curate(world, who.id, "release", who.knowledge.release)
    screen.say("Nothing is held for approval any more.")


def pending(
    context: typer.Context,
    talk: Annotated[bool, typer.Option("--talk", help="Also speech that claims nothing, such as greetings.")] = False,
    as_json: Json = False,
) -> None:
    """The values that wait for `approve` or `reject`."""
    with opened(context) as (_, world, who):
        waiting = waiting_in(who, Sieve(talk=talk))
        if as_json:
            screen.data(waiting)
        elif not waiting:
            screen.say("Nothing is waiting for approval.")
        else:
            lines = [styled(each.statement, (f"  ({topics.origin(world, each)})", "dim")) for each in waiting]
            screen.rows([(moment(each.learned_minute), line) for each, line in zip(waiting, lines, strict=True)], "")


COMMANDS = (correct, plant, forget, restore, pin, erase, reject, hold, pending, approve, release)
