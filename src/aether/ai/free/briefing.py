"""One speaker's prompt. Its opening is the same from turn to turn, and all of it comes from that one mind."""

import hashlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from aether.agency.floor import addressee, speaking_role
from aether.agency.intents import REFUSE, TELL
from aether.ai.client import ModelLimits, Prompt
from aether.ai.free import proposals, transcript
from aether.ai.free.cues import Cue, gesture_in, words_in
from aether.ai.free.transcript import Said
from aether.ai.mind_in_words import MindInWords, clipped
from aether.ai.semantic_state import SemanticValidator
from aether.cognition.speech import spoken, talk_with
from aether.content.cards.importing import card_of
from aether.content.cards.macros import filled
from aether.core.facts import Fact
from aether.domain.presentation import PresentationStyle
from aether.domain.session import Session
from aether.domain.world import World
from aether.engine.roles import Role
from aether.language.en import free_voice as english
from aether.language.en import prompts
from aether.language.templates import SPOKEN, capitalised
from aether.mind import lorebooks
from aether.mind.beliefs.testimony import provenance
from aether.play.narration.wording import Wording
from aether.play.options import Option
from aether.play.role_play.open_scene import STEERING
from aether.play.scope import Scope

LONGEST_PROMPT = 6000
"""In characters, as are the rest."""
CARD_INCLUDED = 1500
"""How much of a card, with its lore, counts towards that. The rest is paid for by `ModelLimits.card_characters`."""
ROOM = {"notes": 400, "here": 320, "inner": 200, "pins": 300, "beliefs": 420, "earlier": 560}
"""The most that each part may take. The conversation has what is left, and never less than the post needs."""
WORDS_RESTATED = 200
LORE_SHARE = 0.4
LINES_SCANNED = 4
"""How many of the conversation's latest lines call lore to mind."""

_ASSERTIONS = {
    "type": "array",
    "maxItems": 4,
    "items": {
        "type": "object",
        "properties": {name: {"type": "string"} for name in ("subject", "attribute", "value")},
        "required": ["subject", "attribute", "value"],
    },
}
_NOVELTY = {"kind": {"type": "string", "enum": ["thing", "person", "place"]}, "name": {"type": "string"}}
SHAPE: dict[str, Any] = {
    "title": "reply",
    "type": "object",
    "properties": {
        "say": {"type": "string"},
        "heard": _ASSERTIONS,
        "claims": _ASSERTIONS,
        "feeling": {"type": "string", "enum": list(proposals.FEELINGS)},
        "do": {"type": "string"},
        "new": {"type": "array", "maxItems": 2, "items": {"type": "object", "properties": _NOVELTY}},
    },
    "required": ["say", "heard", "claims"],
}


class Brief(NamedTuple):
    """All that a call needs of the world, read under its lock."""

    speaker: str
    name: str
    """As the player knows them."""
    prompt: Prompt
    key: str
    """What a recording finds the reply by."""
    menu: dict[str, Option]
    whispers: bool
    others: list[str]
    """The names of those for whom the reply must not speak."""
    answers: str
    """The player's words in this turn, as the speaker heard them."""


def claim_of(cue: Cue) -> Fact | None:
    claim: Fact | None = cue.view.part(cue.step, speaking_role(cue.view, cue.step) or Role.TELL, "claim")
    return claim


def line_of(cue: Cue) -> str:
    """What the mind would have said by itself."""
    tables, view, role = cue.tables, cue.view, speaking_role(cue.view, cue.step) or Role.TELL
    if (topic := view.part(cue.step, role, "topic")) or (claim := claim_of(cue)) is None:
        return str(topic or "")
    hedged = bool(view.part(cue.step, role, "hedged"))
    talk = talk_with(tables, view.id, addressee(view, cue.step))
    return spoken(tables, claim, provenance(tables, view.id, claim, hedge=hedged), talk)


class Briefing:
    def __init__(self, world: World, session: Session, cue: Cue, style: PresentationStyle, limits: ModelLimits) -> None:
        self._world, self._session, self._cue, self._style = world, session, cue, style
        self._scope = Scope(Wording(world, cue.view.id, SPOKEN))
        self._character = world.characters[cue.view.id]
        self._about = " ".join(filter(None, (words_in(each) or gesture_in(each) for each in cue.lately)))
        self._mind = MindInWords(self._scope, self._about, cue.listeners)
        self._card_room = CARD_INCLUDED + limits.card_characters
        self._validator = SemanticValidator(world, None)

    def brief(self, player: str) -> Brief:
        cue, world = self._cue, self._world
        rules, persona = self._rules(), self._persona()
        talk = transcript.conversation(cue, self._mind)
        lore = self._part("lore", self._lore_called_up(talk), self._card_room - len(persona))
        menu = proposals.menu(cue, self._scope, self._mind, self._about)
        task = self._task(menu)
        room = LONGEST_PROMPT - len(rules) - min(len(persona) + len(lore), CARD_INCLUDED) - len(task) - 20
        prompt = Prompt(f"{rules}\n\n{persona}", self._sendable(f"{self._notes(talk, lore, room)}\n\n{task}"))
        key = hashlib.blake2s(ascii((world.clock.minute, *prompt)).encode(), digest_size=12).hexdigest()
        name = capitalised(Scope(Wording(world, player)).label(world.perceived_as(player, cue.view.id)))
        others, answers = list(map(cue.view.name, cue.view.company)), " ".join(map(words_in, cue.players_words))
        return Brief(cue.view.id, name, prompt, key, menu, cue.whispers, others, answers)

    def _rules(self) -> str:
        style, is_open = self._style, self._cue.view.settings.open_scene
        invention = english.MAY_INVENT if is_open else english.MAY_INVENT_A_PAST
        role = english.ROLE.format(name=self._character.name, invention=invention, length=english.LENGTHS[style.length])
        more = english.FORM_OF_NOVELTIES * is_open
        form = english.FORM.format(other=english.OTHER, feelings=", ".join(proposals.FEELINGS), more=more)
        manner = [prompts.TONE.format(tone=style.tone), prompts.SAFE_FOR_WORK * style.sfw, style.rails]
        return " ".join(filter(None, [role, *manner])) + f"\n{form}"

    def _persona(self) -> str:
        """A card that is too long loses the end of its examples first. Some room is always left for lore."""
        character, mind = self._character, self._mind
        room = int(self._card_room * (1 - LORE_SHARE * (character.id in self._scope.tables.lorebooks.rows)))
        card, parts = card_of(self._world, character.id), list[str]()
        given = "" if card is None else f"{card.system_prompt} {card.post_history_instructions}"
        direction = filled(given.replace("{{original}}", ""), character.name, self._cue.view.name(self._cue.player))
        examples = (character.personality.speaking_style or "").splitlines()
        for form, lines, joint, share in (
            (english.DIRECTION, filter(mind.tellable_of_itself, [" ".join(direction.split())]), " ", 0.25),
            (english.WHO, mind.identity(with_style=False), " ", 0.8),
            (english.EXAMPLES, filter(mind.tellable_of_itself, examples), "\n", 1),
        ):
            left = int((room - sum(len(each) + 1 for each in parts)) * share) - len(form)
            if text := self._fitting(lines, left, joint):
                parts.append(form.format(lines=text, examples=text, direction=text))
        return "\n".join(parts)

    def _lore_called_up(self, talk: list[Said]) -> list[str]:
        """What the post itself calls up comes first."""
        books = self._scope.tables.lorebooks.rows.get(self._character.id, {})
        texts = (self._about, "\n".join(each.line for each in talk[:LINES_SCANNED])) if books else ()
        entries = dict.fromkeys(entry for text in texts for entry in lorebooks.recalled(books, text))
        return [" ".join(each.split()) for each in entries if self._mind.tellable_of_itself(each)]

    def _notes(self, talk: list[Said], lore: str, room: int) -> str:
        """The parts share what the post leaves, and then the conversation takes the rest."""
        mind, cue = self._mind, self._cue
        post = sum(len(each.line) + 1 for each in talk[: _reach_of_the_post(talk)])
        share = max(0.25, min(1.0, (room - post - transcript.LONGEST_LINE) / sum(ROOM.values())))
        lines: dict[str, Iterable[str]] = {
            "notes": [each.text for each in reversed(self._session.pinned_facts) if each.kind == STEERING],
            "here": [
                *(str(line) for _, line in mind.essentials()[1:]),
                *mind.situation(with_exits=bool(self._scope.exits)),
            ],
            "inner": [*mind.inner(), *mind.ties()],
            "pins": filter(mind.tellable, (each.text for each in self._character.memory.pinned)),
            "beliefs": map(str, mind.beliefs()),
        }
        parts = {name: self._part(name, each, int(ROOM[name] * share)) for name, each in lines.items()}
        room -= sum(len(each) + 1 for each in parts.values()) + len(english.CONVERSATION)
        kept = _leading(talk, room - int(ROOM["earlier"] * share))
        earlier = transcript.recollections(cue, mind, self._about, {n for each in kept for n in each.memories})
        parts |= {"lore": lore, "earlier": self._part("earlier", earlier, int(ROOM["earlier"] * share))}
        if not parts["earlier"]:
            kept = _leading(talk, room)
        notes = "\n".join(filter(None, map(parts.get, english.HEADINGS)))
        return "\n".join([f"{notes}\n", english.CONVERSATION, *(each.line for each in reversed(kept))])

    def _task(self, menu: dict[str, Option]) -> str:
        """A cover story is given just as the truth is, so the model cannot let slip which it has."""
        cue = self._cue
        lines = [
            english.OPTIONS.format(options="; ".join(menu)) if menu else "",
            self._turn(),
            english.WHISPERING * cue.whispers,
        ]
        if cue.step.stance == REFUSE:
            lines.append(english.REFUSE)
        elif cue.step.stance == TELL or (cue.is_owed and not cue.players_words):
            form = english.TELL if cue.step.stance == TELL else english.GIST
            lines.append(form.format(line=clipped(line_of(cue), transcript.LONGEST_LINE)))
        return "\n".join(filter(None, lines))

    def _turn(self) -> str:
        """The post is given again, because a small model answers whatever it read last."""
        cue, names = self._cue, {"name": self._character.name, "other": self._cue.view.name(self._cue.player)}
        if cue.is_owed and cue.players_words:
            return english.ANSWER.format(words=clipped(words_in(cue.players_words[-1]), WORDS_RESTATED), **names)
        acted = (
            ""
            if cue.players_words
            else " ".join(gesture_in(each) for each in cue.lately if each.is_deed_of(cue.player))
        )
        again = acted.strip() and english.JUST_DID.format(text=clipped(acted, WORDS_RESTATED), **names)
        return f"{english.JOIN_IN.format(**names)} {again}".strip()

    def _part(self, name: str, lines: Iterable[str], room: int) -> str:
        heading = f"{english.HEADINGS[name]}: "
        text = self._fitting(islice(lines, 24), room - len(heading), " ")
        return text and heading + text

    def _fitting(self, lines: Iterable[str], room: int, joint: str) -> str:
        """As many as there is room for, in order. If even the first is too long, it is cut."""
        kept: list[str] = []
        for line in filter(None, map(self._sendable, lines)):
            line = " ".join(line.split()) if kept or room < 2 else clipped(line, room)
            if len(line) > room:
                break
            kept.append(line)
            room -= len(line) + len(joint)
        return joint.join(kept)

    def _sendable(self, text: str) -> str:
        """Someone's word that happens to look like an id must not cost them the reply."""
        return text if not text or self._validator.validate(text).is_valid else text.replace("_", " ")


def _reach_of_the_post(talk: list[Said]) -> int:
    return max((place for place, each in enumerate(talk, 1) if each.is_the_post), default=0)


def _leading(talk: list[Said], room: int) -> list[Said]:
    """The latest lines that fit. The post that is being answered comes before others' replies to it."""
    reach, kept = _reach_of_the_post(talk), set[int]()
    for place in sorted(range(len(talk)), key=lambda place: not talk[place].is_the_post):
        if len(talk[place].line) < room:
            room -= len(talk[place].line) + 1
            kept.add(place)
        elif place >= reach:
            break
    return [each for place, each in enumerate(talk) if place in kept]
