"""An epilogue in words: a paragraph for each question, in which those who agree are named together."""

from collections.abc import Iterator, Sequence

from aether.core.facts import LOCATION, Fact, Source
from aether.domain.epilogue.opinions import Opinion, believers_of, doubters_of, is_invented, is_true, opinions_on
from aether.domain.records import Reckoning
from aether.domain.stage import Stage
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.language.en import grammar
from aether.language.en.epilogue import EPILOGUE
from aether.language.templates import REPORTED, Voice, capitalised, render
from aether.mind.beliefs.trail import Trail
from aether.mind.naming import label, subject_label, template_of
from aether.mind.records import Evidence

MOST_NAMED = 8
"""Of a group that agrees, and of the reasons given for one belief. A town's epilogue must still be readable."""
MOST_OPINIONS = 6
_RECALLED = Voice(2, past=True)


def epilogue_of(world: Stage, reckonings: Sequence[Reckoning]) -> list[str]:
    teller = _Teller(world)
    return [paragraph for each in reckonings if (paragraph := " ".join(teller.sentences(each)))]


class _Teller:
    def __init__(self, world: Stage) -> None:
        self._world, self._tables = world, tables_of(world)
        players = [who for who in self._tables.members(None) if self._tables.is_player(who)]
        self._reader = players[0] if len(players) == 1 else None

    def sentences(self, reckoning: Reckoning) -> Iterator[str]:
        opinions = opinions_on(self._tables, reckoning)
        if not opinions and reckoning.nobody == "":
            return
        if reckoning.heading:
            yield reckoning.heading
        if not opinions:
            yield reckoning.nobody or self._say("nobody")
            return
        # Someone who is suspected need not be said to have no opinion.
        concerned = {who for each in opinions for who in (*each.holders, each.fact.subject, *each.bindings.values())}
        for opinion in opinions[:MOST_OPINIONS]:
            yield from self._of_one(opinion, is_true(self._world, reckoning, opinion))
            doubters = doubters_of(self._tables, reckoning, opinion)
            concerned.update(doubters)
            for tellers in list(dict.fromkeys(doubters.values()))[:MOST_NAMED]:
                people = [who for who, theirs in doubters.items() if theirs == tellers]
                yield self._say("persuaded", people=self._people(people), tellers=self._people(tellers))
        unaware = [who for who in believers_of(self._tables, reckoning) if who not in concerned]
        if unaware and reckoning.nobody != "":
            key = "unaware" if len(unaware) <= MOST_NAMED // 2 or reckoning.who else "unaware.many"
            yield self._say(key, people=self._people(unaware))

    def _of_one(self, opinion: Opinion, truth: bool | None) -> Iterator[str]:
        key = {True: "right", False: "wrong", None: "believed"}[truth]
        yield self._say(key, people=self._people([*opinion.holders]), clause=self._clause(opinion.fact))
        by_reason: dict[str, list[str]] = {}
        for who, evidence in opinion.holders.items():
            by_reason.setdefault(self._reason(who, evidence), []).append(who)
        for reason, people in list(by_reason.items())[:MOST_NAMED]:
            named = self._people(people) if len(by_reason) > 1 else self._again(people)
            yield self._say("reason", people=named, reason=reason)

    def _reason(self, who: str, evidence: Evidence) -> str:
        reason = self._source(who, evidence)
        recorded = Trail(self._tables, who, as_recorded=True)
        identities = self._tables.identities(who)
        for person in (evidence.fact.subject, evidence.fact.value):
            for guise in identities.guises_of(str(person)):
                fact = evidence.fact
                as_it_came = fact._replace(subject=guise) if fact.subject == person else fact._replace(value=guise)
                is_behind_it = any(each.seq == evidence.seq for each in recorded.tellings(as_it_came))
                if is_behind_it and guise not in identities.fooled_by and not self._tables.guises.rows[guise].is_a_face:
                    return self._part("joined", reason=reason, guise=self._name(guise), person=self._name(person))
        return reason

    def _source(self, who: str, evidence: Evidence) -> str:
        if evidence.tellers:
            return self._part("heard", tellers=self._chain(evidence))
        if evidence.via:
            return self._part("read", source=self._name(evidence.via))
        if evidence.first_hand:
            return self._part("saw")
        grounds = self._tables.grounds.rows.get(pair(who, str(evidence.seq)))
        prompt = self._tables.episodes.shelves[who].rows.get(grounds.memory) if grounds and grounds.memory else None
        if prompt and prompt.texts and prompt.addresses(who):
            return self._part("heard", tellers=self._name(prompt.participants[0]))
        if prompt and prompt.kind and not prompt.kind.startswith("noticed."):
            memory = prompt.worded(_RECALLED, self._reader).removesuffix(".")
            return self._part("witnessed", memory=_mid_sentence(memory))
        cited = (*evidence.premises, *(grounds.beliefs if grounds else ()))
        identities = self._tables.identities(who)  # whoever is still taken in reasons about the real one
        cited = tuple(identities.in_fact(each) if each.subject in identities.fooled_by else each for each in cited)
        premises = [each for each in cited if (each.subject, each.attribute) != (who, LOCATION)]
        if prompt or (cited and not premises):  # it was drawn from a thought, or from being on the spot
            return self._part("saw")
        if premises:
            return self._part("reasoned", premises=grammar.listed(map(self._clause, dict.fromkeys(premises))))
        return self._part("guessed" if evidence.source in (Source.INFERRED, Source.ASSUMED) else "always")

    def _chain(self, evidence: Evidence) -> str:
        """From the last teller back to the first."""
        origin, *later = evidence.tellers
        words = self._name(origin)
        if origin != self._reader and is_invented(self._tables, origin, evidence.stated):
            words = self._part("heard.invented", teller=words)
        for teller in later:
            words = self._part("heard.chain", teller=self._name(teller), earlier=words)
        return words

    def _clause(self, fact: Fact) -> str:
        tables = self._tables
        slots = {
            "subject": subject_label(tables, fact.subject or "", None, None),
            "attribute": fact.attribute.replace("_", " "),
            "value": label(tables, fact.value),
        }
        named = (("subject", fact.subject), ("value", fact.value))
        own = tuple(slot for slot, term in named if self._reader and term == self._reader)
        return render(template_of(tables, fact), slots, _RECALLED if own else REPORTED, own, sentence=False)

    def _name(self, entity: object) -> str:
        return self._part("you") if entity == self._reader else label(self._tables, entity)

    def _people(self, people: Sequence[str]) -> str:
        if len(people) <= MOST_NAMED:
            return grammar.listed(map(self._name, people))
        others = self._part("others", count=str(len(people) - MOST_NAMED + 1))
        return grammar.listed([*map(self._name, people[: MOST_NAMED - 1]), others])

    def _again(self, people: Sequence[str]) -> str:
        """Those who have just been named."""
        if len(people) > 1:
            return self._part("they")
        pronouns = self._tables.characters.rows[people[0]].pronouns if people[0] != self._reader else ""
        return (pronouns or "").partition("/")[0].strip() or self._name(people[0])

    def _say(self, key: str, **slots: str) -> str:
        sentence = capitalised(self._part(key, **slots))
        return sentence.removesuffix(".") if sentence.endswith("”.") else sentence

    def _part(self, key: str, **slots: str) -> str:
        key = f"epilogue.{key}"
        return render(self._tables.templates.rows.get(key, EPILOGUE[key]), slots, sentence=False)


def _mid_sentence(memory: str) -> str:
    return "you" + memory[3:] if memory.startswith("You ") else grammar.mid_sentence(memory)
