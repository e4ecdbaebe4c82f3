"""The smallest host for typed English: read a line, play it, print the prose. It needs no model.

Type commands such as `look` or `ask the butler about the key`, or pipe them in. `quit` ends it.
"""

from pathlib import Path

from aether import Aether, PresentationStyle
from aether.content import load_scenario
from aether.modules import standard_modules

aether = Aether().use(*standard_modules())
world = load_scenario(aether, Path(__file__).parent / "scenarios" / "blackwood_manor.json")
session = world.create_session()
player = next(character for character in world.characters.values() if character.is_player)

line = "look"
while line.strip().casefold() != "quit":
    if line.strip():
        result = aether.interact(world, session, line, actor_id=player.id, style=PresentationStyle(pov="second"))
        print(result.narrative)
        for spoken in result.dialogue:
            print(f"{spoken.character_name}: {spoken.text}")
    try:
        line = input("\n> ")
    except (EOFError, KeyboardInterrupt):
        break
