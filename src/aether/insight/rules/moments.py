"""The last time that a rule's moment came, and what stopped it then. It replays history through the engine's cues."""

from collections.abc import Iterator, Sequence

from aether import World, WorldEvent
from aether.agency.cycle import view_of
from aether.agency.rules import occasions, stances
from aether.agency.rules.book import Rulebook, book_of
from aether.agency.rules.cues import Cues, worth_reading
from aether.agency.rules.firing import would_fire
from aether.agency.rules.matching import Match
from aether.agency.rules.occasions import Occasion
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.insight import happenings
from aether.insight.rules import requests
from aether.insight.rules.replay import Stretch, look_back
from aether.insight.rules.verdicts import Finding, finding, held_back
from aether.language.templates import sentence
from aether.mind.records import Episode
from aether.mind.tables import EPISODES, WORLD
from aether.rules.conditions import ME
from aether.rules.rule import Rule

FIRED = finding("fired", "it fired")
NEVER = finding("no_moment", "the moment under `on` has never come")
_NOT_QUITE = finding("no_moment", "the moment under `on` has never come, and this was not quite it")


def latest(world: World, modules: ModuleRegistry, rules: dict[str, Rule], until: int | None) -> dict[str, Finding]:
    """For each owner of a rule; a trigger's is "". One rewind serves them all, and goes no further than it must."""
    search = _Search(world, modules, rules, until)
    dropped = look_back(world, search.read)
    never = finding("no_moment", "the moment under `on` has not come in the history that compacting has left")
    return {
        owner: search.found.get(owner) or search.missed.get(owner) or (never if dropped else NEVER) for owner in rules
    }


class _Search:
    def __init__(self, world: World, modules: ModuleRegistry, rules: dict[str, Rule], until: int | None) -> None:
        self._world, self._tables, self._modules = world, tables_of(world), modules
        self._rules, self._until, self._name = rules, until, next(iter(rules.values())).name
        awaited = (str(rule.moment.what).partition(".")[0] for rule in rules.values() if rule.moment)
        self._event_types = {*awaited, *requests.TERMS}
        self.found: dict[str, Finding] = {}
        self.missed: dict[str, Finding] = {}
        """The nearest that each came to it, in case the moment itself never did."""

    def read(self, stretch: Stretch) -> bool:
        if self._until is not None and self._world.clock.minute > self._until:
            return False
        book = book_of(self._tables, self._modules.rules)
        namesakes = book.namesakes(self._name)
        for rule in namesakes:
            book.wake(rule)
        cues = Cues(self._tables, book)
        cues.gather(stretch.changes, worth_reading(book, stretch.changes), stretch.events)
        is_cued = any(rule in namesakes for rule, _ in cues.moments)
        if not (is_cued or any(event.type in self._event_types for event in stretch.events)):  # as with most
            return False
        for owner, rule in [each for each in self._rules.items() if each[0] not in self.found]:
            then = book.named(self._name, owner)
            if then is None or then.moment is None:
                found = None
            elif then.moment.kind == "requested":
                found = self._at_a_request(then, owner, stretch)
            else:
                found = self._at_a_cue(book, then, owner, cues.moments, stretch)
            if found:
                self.found[owner] = found
            else:
                self._note_what_passed_by(rule, owner, stretch, is_in_force=then is not None)
        return len(self.found) == len(self._rules)

    def _at_a_cue(
        self, book: Rulebook, rule: Rule, owner: str, cued: Sequence[tuple[Rule, Occasion]], stretch: Stretch
    ) -> Finding | None:
        assert rule.moment is not None
        own = [each for cue, each in cued if cue is rule and (rule.is_trigger or each.owner == owner)]
        for occasion in reversed(own):
            # One moment may be cued both for a guise and for the person behind it.
            alike = [each for each in own if each.seq and each[:2] == occasion[:2]] or [occasion]
            start = {ME: owner} if owner else {}
            fits = (fit for each in alike for fit in occasions.fits(self._tables, rule.moment, each, start))
            if starts := [Match(fit.bindings) for fit in fits]:
                found = held_back(self._world, self._modules, rule, owner, starts)
                return self._at(found or self._among_rivals(book, rule, occasion, cued), self._told(occasion, stretch))
            self._note_a_miss(owner, _NOT_QUITE, occasion, stretch)
        return None

    def _among_rivals(
        self, book: Rulebook, rule: Rule, occasion: Occasion, cued: Sequence[tuple[Rule, Occasion]]
    ) -> Finding:
        at_once = [(cue, each) for cue, each in cued if (each.owner, each.seq) == (occasion.owner, occasion.seq)]
        fired = [each for each, _ in would_fire(self._world, self._modules, book, at_once)]
        speaker = next((each for each in fired if each.speaks and not each.is_trigger), None)
        return FIRED if rule in fired or speaker is None else _outranked(book, rule, speaker)

    def _at_a_request(self, rule: Rule, owner: str, stretch: Stretch) -> Finding | None:
        for event, demands, response in requests.put_to(self._world, self._modules, owner, stretch):
            view, answer = view_of(self._tables, self._modules, owner), response.data.attributes
            starts = [each for demand in demands for each in stances.fitting(view, rule, demand)]
            if answer.get("rule") == rule.name:
                return self._at(FIRED, self._event_told(event))
            if not starts:
                self._note_a_miss(owner, _NOT_QUITE, event, stretch)
                continue
            book = book_of(self._tables, self._modules.rules)
            rival = book.named(answer.get("rule") or "", owner)
            settled = finding("outranked", f"the request was settled before any rule ({answer['reason'] or 'agreed'})")
            found = held_back(self._world, self._modules, rule, owner, starts)
            return self._at(found or (_outranked(book, rule, rival) if rival else settled), self._event_told(event))
        return None

    def _note_what_passed_by(self, rule: Rule, owner: str, stretch: Stretch, *, is_in_force: bool) -> None:
        """An event of the right type that cued nothing."""
        assert rule.moment is not None
        kind, _, variant = str(rule.moment.what).partition(".")
        perceiver = owner or str(dict(rule.moment.parts).get("who", ""))
        for event in (each for each in reversed(stretch.events) if each.type == kind and rule.moment.kind == "event"):
            in_truth = Occasion(perceiver, 0, occasions.parts_in_truth(event))
            if not any(occasions.fits(self._tables, rule.moment, in_truth, {ME: owner} if owner else {})):
                self._note_a_miss(owner, _NOT_QUITE, event, stretch)
            elif not is_in_force:
                early = finding("no_moment", "that was before it came into force, as a trigger does when play starts")
                self._note_a_miss(owner, early, event, stretch)
            elif perceiver in self._tables.characters.rows:
                self._note_a_miss(owner, self._unperceived(perceiver, event, stretch, variant), event, stretch)

    def _unperceived(self, who: str, event: WorldEvent, stretch: Stretch, variant: str) -> Finding:
        world, name = self._world, self._world.label(who)
        seen = next(
            (each for owners, each in _episodes(stretch) if who in owners and event.id in each.stamp.event_ids), None
        )
        if seen and variant and seen.kind != f"{event.type}.{variant}":
            return finding("no_moment", f"{name} perceived it as `{seen.kind}`, and not as `{event.type}.{variant}`")
        if seen and event.actor_id == who:
            return finding("not_perceived", f'{name} did it, and one\'s own deed counts only with `actor: "?me"`')
        if seen:
            return finding("not_perceived", f"{name} did not make out all that `on` names, but only: {seen.summary()}")
        if self._tables.senseless(who):
            return finding("not_perceived", f"{name} did not perceive it, being {self._tables.statuses.rows[who]}")
        room = world.location_of(who)
        is_there = room is None or (event.actor_id and world.location_of(event.actor_id) == room)
        where = "" if is_there else f", being in {world.label(room)}"
        return finding("not_perceived", f"{name} did not perceive it{where}")

    def _note_a_miss(self, owner: str, miss: Finding, what: Occasion | WorldEvent, stretch: Stretch) -> None:
        """The latest is kept, except that the very thing, unperceived, says more than something like it."""
        kept = self.missed.get(owner)
        if kept is None or (kept.text == _NOT_QUITE.text and miss is not _NOT_QUITE):
            told = self._told(what, stretch) if isinstance(what, Occasion) else self._event_told(what)
            self.missed[owner] = self._at(miss, told)

    def _at(self, found: Finding, occasion: str) -> Finding:
        return found.model_copy(update={"occasion": occasion, "minute": self._world.clock.minute})

    def _told(self, occasion: Occasion, stretch: Stretch) -> str:
        if occasion.owner == WORLD:
            event = next(each for each in reversed(stretch.events) if occasions.parts_in_truth(each) == occasion.parts)
            return self._event_told(event)
        heard = (each for owners, each in _episodes(stretch) if occasion.owner in owners and each.seq == occasion.seq)
        if episode := next(heard, None):
            return episode.summary()
        met, by = (self._world.label(each) for each in (occasion.parts.get("actor"), occasion.owner))
        return sentence(f"{met} came into the view of {by}")

    def _event_told(self, event: WorldEvent) -> str:
        return " ".join(each.text for each in happenings.of_events(self._world, [event.id]))


def _episodes(stretch: Stretch) -> Iterator[tuple[Sequence[str], Episode]]:
    return ((seats[0], after) for component, seats, _, after in stretch.changes if component is EPISODES and after)


def _outranked(book: Rulebook, rule: Rule, winner: Rule) -> Finding:
    grounds = ("has a higher `priority`", "is the world's own, and this is a manner", "is more specific")
    pairs = zip(grounds, book.precedence(winner), book.precedence(rule), strict=True)
    ground = next((each for each, theirs, ours in pairs if theirs != ours), "fits the words better, or comes first")
    return finding("outranked", f"only one rule speaks to a moment, and “{winner.name}” did, which {ground}")
