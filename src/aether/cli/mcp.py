"""`aether mcp`: an agent plays one character, over standard input and output."""

import sys

from aether import AetherValidationError, ModelLimits
from aether.cli import models, module_files, saves, screen, seating, updates
from aether.cli.options import New, Played, PlayedAs, SavedIn, WorldNumber
from aether.cli.sources import DEFAULT_SCENARIO, Source


def mcp(
    scenario: Played = None,
    save: SavedIn = None,
    character: PlayedAs = None,
    new: New = False,
    world_number: WorldNumber = None,
    module: module_files.Files = None,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
) -> None:
    """Let an agent play one character, as an MCP server. It saves and resumes as `play` does."""
    try:
        from aether.server.mcp import agent_server
    except ImportError:
        raise AetherValidationError('`aether mcp` needs the server extra: pip install ".[server]"') from None
    from aether.server.text_seat import TextSeat

    chat = models.named(model, base_url, temperature=temperature, max_reply_tokens=max_reply_tokens)
    source = None if scenario is None else Source.named(scenario)
    path = (source or Source.named(DEFAULT_SCENARIO)).default_save if save is None else save
    own = module_files.loaded(module)
    with saves.resumed_or_begun(path, source, new=new, number=world_number, modules=own) as opened:
        aether, world = opened.aether.use_model(chat, ModelLimits(timeout=model_timeout)), opened.world
        # With --as the agent has a session of its own, so that a person can play beside it.
        owner = f"aether mcp as {seating.player(world, character).id}" if character else seating.PLAYER
        seat = TextSeat(aether, world, *seating.seated(aether, world, character, owner))
        # Before the first turn there is nothing to undo, and the agent is still owed its opening.
        update = updates.on_resuming(aether, world, source, seat.session if seat.session.turn_count else None)
        ready = f"An MCP client can now play {seat.character.name} in {world.name}. Saving in {opened.place}"
        for remark in (*opened.remarks, *update.lines, ready):
            print(screen.harmless(remark), file=sys.stderr)
        agent_server(seat).run()
