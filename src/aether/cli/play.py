"""`aether play`: a game in typed English, saved at every turn."""

from typing import Annotated

import typer

from aether import (
    AetherValidationError,
)
from aether.cli import models, module_files, saves, screen
from aether.cli.game import Game
from aether.cli.options import New, Played, PlayedAs, SavedIn, WorldNumber
from aether.cli.player_input import typed_lines
from aether.cli.sources import DEFAULT_SCENARIO, Source
from aether.language.catalogue import worded

LINES_RECALLED = 200


def play(
    scenario: Played = None,
    save: SavedIn = None,
    character: PlayedAs = None,
    new: New = False,
    world_number: WorldNumber = None,
    watch: Annotated[bool, typer.Option("--watch", help="Apply the scenario's file each time it is saved.")] = False,
    cast: Annotated[bool, typer.Option("--cast", help="The files are character cards: meet them in one room.")] = False,
    cards: Annotated[list[str] | None, typer.Argument(metavar="[CARD]...", help="With --cast, more files.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="With --cast, your name. By default, User.")] = None,
    module: module_files.Files = None,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    voice: models.Voice = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
    embeddings: models.EmbeddingsName = None,
    embeddings_url: models.EmbeddingsUrl = None,
    max_calls: models.MaxCalls = 6,
    replay: models.Replay = None,
) -> None:
    """Play a scenario, or resume it. Lines may come from a pipe."""
    chat = models.named_or_recorded(model, base_url, replay, temperature=temperature, max_reply_tokens=max_reply_tokens)
    by_meaning = models.embeddings_named(embeddings, embeddings_url, base_url)
    source = None if scenario is None else Source.named(scenario)
    if cast:
        source = Source.of_cast([scenario, *(cards or ())] if scenario else [], user)
    elif cards or user is not None:
        raise AetherValidationError("Several files, and --user, go with --cast: aether play --cast CARD...")
    if watch and source is None:
        raise AetherValidationError("Name the scenario to watch: aether play FILE --watch")
    path = (source or Source.named(DEFAULT_SCENARIO)).default_save if save is None else save
    own = module_files.loaded(module)
    new_voice = models.voice_of_a_new_game(voice, chat) if voice or chat is not None else None
    with saves.resumed_or_begun(
        path, source, new=new, number=world_number, modules=own, embeddings=by_meaning, voice=new_voice
    ) as opened:
        models.use(opened.aether, chat, timeout=model_timeout, max_calls=max_calls)
        game = Game(opened.aether, opened.world, character, source, streams=model is not None)
        if voice and opened.world.settings.voice != voice:
            opened.world.configure(voice=voice.value)
            opened.aether.save(opened.world, game.session)
        meanwhile = game.watching() if watch else None
        game.begin(opened)
        history = game.session.history
        for line in typed_lines(
            game.words, lambda: [each.message for each in history.latest(LINES_RECALLED)], meanwhile
        ):
            if line.strip().casefold().rstrip(".!") in ("quit", "q", "exit"):
                break
            game.answer(line.strip())
        screen.say()
        screen.note(worded("game.saved", place=opened.place))
