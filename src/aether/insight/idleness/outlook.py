"""What a character would do now, and why nothing else. It previews the decision, and changes nothing."""

from collections.abc import Iterator

from aether import Character, World
from aether.agency.intentions.sealing import as_told
from aether.agency.preview import Preview
from aether.agency.view.mind_view import MindView
from aether.core.facts import FALLEN
from aether.core.verb_phrases import first_words
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.insight.idleness import prospects
from aether.insight.idleness.prospects import Prospect
from aether.language.en.times import moment, time_of_day
from aether.language.names import has_words, plain_words
from aether.language.templates import sentence
from aether.mind.beliefs import hindsight
from aether.mind.goals import goal_rows
from aether.mind.records import GoalRow
from aether.mind.views import View

ENDED_GOALS_SHOWN = 3


class Outlook(View):
    character_id: str
    minute: int
    next_step: str | None
    """What it would do if it thought now. None if it would do nothing."""
    circumstances: list[str]
    """What bears on all that it might do, such as being asleep."""
    prospects: list[Prospect]
    words_fit: bool
    """Whether the prospects are those that the words asked about. If not, they are all of them."""


def outlook(
    world: World, modules: ModuleRegistry, who: Character, words: str | None = None, minute: int | None = None
) -> Outlook:
    """`modules` must be those that the world is played with."""
    return hindsight.as_of(tables_of(world), minute, lambda: _outlook(world, modules, who, plain_words(words or "")))


def _outlook(world: World, modules: ModuleRegistry, who: Character, words: str) -> Outlook:
    tables = tables_of(world)
    found = Outlook(
        character_id=who.id, minute=world.clock.minute, next_step=None, circumstances=[], prospects=[], words_fit=False
    )
    if bar := _bar_to_all(world, who.id):
        return found.model_copy(update={"circumstances": [sentence(bar)]})
    preview, goals = Preview(tables, modules, who.id), {goal.id: goal for goal in goal_rows(tables, who.id)}

    def fits(motive: str, goal: GoalRow | None) -> bool:
        want = preview.view.phrase(goal.want) if goal and goal.want and goal.want.value is not None else ""
        return bool(words) and has_words(plain_words(f"{motive} {want}"), words)

    present = list(prospects.of_the_present(preview, is_asleep=who.id in tables.unaware))
    # Explaining an ended goal takes a rewind, and it is no reason for anything while there is something to do.
    ended = [goal for goal in goals.values() if goal.status != "active" and (words or not preview.intent.plan)]
    asked_about = [each for each in present if fits(each.motive, goals.get(each.goal_id or ""))]
    ended_asked_about = [goal for goal in ended if fits(str(goal.description), goal)]
    if words_fit := bool(asked_about or ended_asked_about):
        present, ended = asked_about, ended_asked_about
    plan, circumstances = (
        preview.intent.plan,
        [*_circumstances(world, preview), *_about_the_verb(preview.view, modules, words)],
    )
    return found.model_copy(
        update={
            "next_step": preview.labelled(plan[0]) if plan else None,
            "circumstances": [*map(sentence, circumstances)],
            "prospects": present + prospects.of_ended_goals(world, modules, who, ended[-ENDED_GOALS_SHOWN:]),
            "words_fit": words_fit,
        }
    )


def _bar_to_all(world: World, who: str) -> str | None:
    tables, name = tables_of(world), world.label(who)
    if who not in tables.characters.rows:
        return f"{name} is not in the world yet"
    if world.ending:
        return "the story has ended, and no more time passes"
    if tables.is_player(who):
        return f"{name} is a player's character, and does only what is typed"
    status = tables.statuses.rows.get(who)
    if status in FALLEN or (who in tables.unaware and status != "asleep"):
        return f"{name} is {status}, and so decides nothing"
    return None


def _circumstances(world: World, preview: Preview) -> Iterator[str]:
    tables, view = tables_of(world), preview.view
    name, entry, agent = view.name(view.id), view.appointment, tables.agents.rows.get(view.id)
    if view.id in tables.unaware:
        by_agenda = f" by the agenda, until {time_of_day(entry.end_minute)}" if entry and preview.motives else ""
        yield f"{name} is asleep{by_agenda or ('' if preview.motives else ', and will stay so until woken')}"
        return
    if view.here is None and not tables.is_hosted:
        yield f"{name} is in no room"
    if view.is_spent():
        yield f"{name} is too tired for any demand, with an energy of {view.energy:.0%}"
    if entry and entry.location_id == view.here:
        where = f"{'at work ' * bool(entry.activity)}in {view.name(view.here)}"
        yield f"the agenda has {name} {where} until {time_of_day(entry.end_minute)}"
    elif not (preview.motives or view.goals):
        yield f"{name} has no goal to pursue, nowhere to be, and nothing to say or answer"
    if meant := tables.intentions.rows.get(view.id):
        yield f"{name} means to {as_told(view.id, meant).label}, and waits for the host to say how that went"
    elif agent is None:
        yield f"{name} has not yet had a turn: characters decide only as time passes, in a turn or a tick"
    elif preview.intent.plan and agent.alarm is None:
        yield f"{name} will not think again until something happens"
    elif preview.intent.plan and agent.alarm is not None and agent.alarm > view.minute + 1:
        yield f"{name} next thinks on {moment(agent.alarm)}, or sooner if something happens"


def _about_the_verb(view: MindView, modules: ModuleRegistry, words: str) -> Iterator[str]:
    """If the words start with a verb that this character can never use."""
    first, name = words.partition(" ")[0], view.name(view.id)
    specs = [
        spec
        for spec in modules.actions.specs.values()
        if first and (plain_words(spec.action_type) == words or first in first_words(spec.phrases))
    ]
    if specs and not any(view.can(spec.action_type) for spec in specs):
        yield f"{name} cannot {first}: `{specs[0].required_capability}` is not under `capabilities`"
    elif first and (value := view.forbids(first, *(spec.action_type for spec in specs))):
        yield f"{name} will not {first}: it goes against the value “{value}”"
