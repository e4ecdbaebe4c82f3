"""`aether chat`: talk with a companion, and see, correct and erase what it knows."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from aether import AetherError, AetherValidationError, ModelLimits
from aether.cli import models, screen, stores, urls
from aether.cli.player_input import typed_lines
from aether.cli.screen import counted, styled
from aether.companion import Companion, DatedFact, Metrics
from aether.companion.talk.notes import SAID
from aether.content.cards import Card, read_card, read_chat_log
from aether.content.cards.chat_log import is_a_chat_log
from aether.content.cards.importing import DEFAULT_USER
from aether.content.cards.macros import filled
from aether.language.catalogue import worded
from aether.repositories.refusals import store_failed

LISTED = 20
EVER = 1e6
"""In days."""
COMMANDS = {
    "/facts [all]": "List what it holds true, and what it made up. With `all`, also what no longer holds.",
    "/memories [WORDS]": f"List the latest {LISTED} memories, or those that bear on the words.",
    "/correct ID TEXT": "Replace a memory's words.",
    "/forget ID": "Put a memory out of mind.",
    "/restore ID": "Bring a forgotten one back.",
    "/erase ID": "Destroy a memory's words for good.",
    "/status": "Show mood and energy.",
    "/rest": "Skip the pause that it asked for.",
    "/help": "Show this.",
    "/quit": "Stop. Everything is already saved.",
}
NO_MODEL = (
    "There is no model, so it can only quote you, and draws no facts. What you say is remembered.",
    'To get one, run pip install ".[ai]" in Aether\'s checkout. Then set OPENAI_API_KEY and add --model openai:gpt-4o,',
    "or start a local server and add --model NAME --base-url http://127.0.0.1:8080/v1",
)


def chat(
    card_file: Annotated[
        str | None, typer.Argument(metavar="[CARD]", help="A character card, as JSON, PNG or CHARX.")
    ] = None,
    logs: Annotated[
        list[str] | None, typer.Argument(metavar="[LOG]...", help="SillyTavern chats (.jsonl) for it to remember.")
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE|URL", help="By default, a file for each character.")] = None,
    user: Annotated[str, typer.Option(metavar="NAME", help="Your name. Each has its own memories.")] = DEFAULT_USER,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
    embeddings: models.EmbeddingsName = None,
    embeddings_url: models.EmbeddingsUrl = None,
) -> None:
    """Talk with a companion that remembers. Lines may come from a pipe."""
    if urls.is_url(card_file):
        raise AetherValidationError("A card is a file. A database URL goes after --save.")
    if not user.strip():
        raise AetherValidationError("--user needs a name.")
    using = models.named(model, base_url, temperature=temperature, max_reply_tokens=max_reply_tokens)
    limits, meaning = ModelLimits(timeout=model_timeout), models.embeddings_named(embeddings, embeddings_url, base_url)
    if card_file is not None and is_a_chat_log(card_file):
        logs = [card_file, *(logs or ())]
        card_file = None
    card = None if card_file is None else read_card(card_file)
    past = sorted(map(read_chat_log, logs or ()), key=lambda log: log.times()[-1])
    kept = _default_save(card) if save is None else stores.database(save) if urls.is_url(save) else Path(save)
    place = kept if isinstance(kept, Path) else kept.name
    with Companion(kept, screen.decoded(user), model=using, model_limits=limits, embeddings=meaning) as companion:
        held = companion.card
        if card and held and held.name != card.name:
            raise AetherValidationError(
                f"The save {place} holds {held.name}, not {card.name}. Nothing was changed. Give another --save."
            )
        if card and (held is None or held.to_dict() != card.to_dict()):
            companion.give_card(card)
        if added := sum(map(companion.import_chat_log, past)):
            screen.note(f"Imported {counted(added, 'memory', 'memories')}.")
        talk = Chat(companion, has_model=using is not None)
        talk.begin()
        if not isinstance(kept, Path):
            screen.note(worded("talk.database"))
        words = [usage.split()[0] for usage in COMMANDS]
        for line in typed_lines(lambda _: words):
            if line.strip().casefold() in ("/quit", "/exit"):
                break
            talk.answer(line.strip())
        screen.say()
        screen.note(worded("game.saved", place=place))


class Chat:
    def __init__(self, companion: Companion, *, has_model: bool) -> None:
        self._companion, self._has_model = companion, has_model
        self._commands: dict[str, Callable[[str], None]] = {
            "/facts": self._facts,
            "/memories": self._memories,
            "/correct": self._correct,
            "/forget": self._forget,
            "/restore": self._restore,
            "/erase": self._erase,
            "/status": lambda _: screen.say(_status(companion.metrics())),
            "/rest": lambda _: screen.say(_status(companion.rest(companion.metrics().rest_seconds or 0))),
            "/help": lambda _: screen.rows(list(COMMANDS.items())),
        }

    def begin(self) -> None:
        metrics = self._companion.metrics()
        screen.say(styled((self._companion.name, "bold cyan")))
        screen.note(worded("talk.hint", status=_status(metrics)))
        for line in () if self._has_model else NO_MODEL:
            screen.note(line)
        if not metrics.episodes and (card := self._companion.card) and card.first_mes:
            screen.say()
            screen.prose(filled(card.first_mes, card.nickname or card.name, self._companion.pilot_signature))

    def answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        try:
            if command := self._commands.get(word.casefold()):
                command(rest.strip())
            elif re.fullmatch(r"/\w*", word):  # a mistyped /erase must not be remembered
                screen.say(worded("talk.no_such_command", word=word))
            elif line:
                self._say(line)
        except (KeyboardInterrupt, typer.Abort):
            if not screen.at_a_terminal():
                raise
            screen.note(worded("talk.interrupted"))
        except AetherError as error:
            if store_failed(error):
                raise  # the talk must not go on unsaved
            screen.say(styled((str(error), "red")))

    def _say(self, line: str) -> None:
        name = self._companion.name
        with screen.arriving() as show:
            answer = self._companion.chat(line, on_text=show)
        if answer.status == "refused":
            if answer.rest_seconds is None:
                screen.say(worded("talk.spent", name=name))
            else:
                pause = counted(answer.rest_seconds, worded("talk.second"))
                screen.say(worded("talk.spent.for", name=name, time=pause))
            screen.note(worded("talk.not_kept", status=_status(answer)))
            return
        if answer.text:
            screen.prose(f"{name}: {answer.text}")
        if answer.trouble:
            screen.note(worded("talk.incomplete" if answer.text else "talk.no_reply", trouble=answer.trouble))
        screen.note(worded("talk.kept", status=_status(answer), id=answer.episode_id))

    def _facts(self, typed: str) -> None:
        if typed.casefold() not in ("", "all"):
            raise AetherValidationError(worded("talk.which_facts"))
        companion, history = self._companion, bool(typed)
        facts, claims = companion.facts(history=history), companion.claims(history=history)
        screen.say(worded("talk.facts" if facts else "talk.no_facts"))
        screen.rows([_fact_row(each) for each in facts])
        if claims:
            screen.say(worded("talk.claims", name=companion.name))
            screen.rows([_fact_row(each) for each in claims])

    def _memories(self, words: str) -> None:
        companion = self._companion
        found = companion.recall(words, LISTED) if words else companion.daily_recall(EVER, LISTED)
        if not found:
            screen.say(worded("talk.none_found" if words else "talk.no_memories"))
        screen.rows([(it.id, worded("talk.said", text=it.text) if it.event_type == SAID else it.text) for it in found])

    def _correct(self, typed: str) -> None:
        which, _, text = typed.partition(" ")
        if not text.strip():
            raise AetherValidationError(worded("talk.correct_what"))
        episode = self._companion.correct(_id(which), text.strip())
        screen.say(worded("talk.corrected", id=episode.id, text=episode.text))

    def _forget(self, typed: str) -> None:
        self._companion.forget(which := _id(typed))
        screen.say(worded("talk.forgot", id=which))

    def _restore(self, typed: str) -> None:
        episode = self._companion.restore(_id(typed))
        screen.say(worded("talk.restored", id=episode.id, text=episode.text))

    def _erase(self, typed: str) -> None:
        episode = self._companion.episode(_id(typed))
        if screen.at_a_terminal():
            screen.say(episode.text)
            if not typer.confirm(worded("talk.confirm_erasing")):
                return
        self._companion.erase(episode.id)
        screen.say(worded("talk.erased", id=episode.id))


def _fact_row(fact: DatedFact) -> tuple[str, str, str]:
    text = worded("talk.fact", subject=fact.subject, attribute=fact.attribute, value=str(fact.value))
    if fact.falls_on and str(fact.falls_on) not in text:
        text += worded("talk.fact.falls_on", day=str(fact.falls_on))
    if fact.until:
        text += worded("talk.fact.until", day=str(fact.until))
    return fact.episode_id, str(fact.date), text


def _id(typed: str) -> str:
    if found := re.fullmatch(r"(?:mem_)?([0-9]{1,12})", typed, re.IGNORECASE):
        return f"mem_{int(found[1])}"
    raise AetherValidationError(worded("talk.which_memory"))


def _status(metrics: Metrics) -> str:
    held = counted(metrics.episodes, worded("talk.memory"), worded("talk.memories"))
    return worded("talk.status", mood=metrics.mood, energy=f"{metrics.energy:.0%}", memories=held)


def _default_save(card: Card | None) -> Path:
    """By the character's name, so that a card can be moved or edited."""
    folder = user_data_path("aether", appauthor=False) / "companions"
    folder.mkdir(parents=True, exist_ok=True)
    if card is None:
        return folder / "companion.db"
    mark = hashlib.sha256(card.name.encode()).hexdigest()[:8]
    return folder / f"{re.sub('[^A-Za-z0-9]+', '-', card.name)[:40].strip('-') or 'card'}-{mark}.db"
