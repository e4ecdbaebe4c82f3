"""How often a model reads a command rightly, and how often its prose falls back. The labels are model-labelled.

Usage: python benchmarks/reading.py MODEL BASE_URL [reading|prose]
"""

import sys
import time
from collections import Counter

from aether import Aether, ModelLimits, PresentationStyle
from aether.ai.model import chat_model
from aether.content import load_scenario
from aether.modules import standard_modules

MEANINGS = {
    "Drop the loupe": "ditch the loupe; let the loupe fall; get rid of the loupe",
    "Give the loupe to Arthur": "let the butler have my loupe; lend Arthur the loupe",
    "Give the loupe to Lucian": "donate the loupe to Lucian; surrender my loupe to Lucian",
    "Go to the Library": "saunter into the library; I want to visit the library; off to where the books are",
    "Go to the Kitchen": "stroll over to the kitchen; let's try the kitchen; dash for the kitchen",
    "Go to the Conservatory": "wander towards the conservatory; make for the conservatory",
    "Go to the Guest Room": "ascend to the guest room; proceed to the guest room",
    "Go to the Porch": "nip out to the porch; retreat to the porch",
    "Ask Arthur about the Halcyon": "quiz the butler on the Halcyon; pump Arthur for news of the Halcyon",
    "Ask Lucian about Mara": "grill Lucian regarding Mara; sound Lucian out on Mara",
    "Ask Arthur where Edith is": "enquire of Arthur as to Edith's whereabouts",
    "Ask Lucian about the clock": "consult Lucian concerning the clock",
    "Close the front door": "slam the front door; swing the front door to",
    "Wait for a minute": "hang on a minute; pause for sixty seconds",
    "Wait for ten minutes": "kill ten minutes; loiter for ten minutes",
    "Wait for an hour": "while away an hour",
    "Examine the clock": "scrutinise the clock; have a good squint at the timepiece",
    "Examine the staircase": "peer at the stairs; survey the staircase",
    "Examine Lucian": "size Lucian up; eyeball Lucian",
    "Search": "comb the place for clues; ransack the room",
    "Show the loupe to Arthur": "flash my loupe at Arthur",
    "Hide": "duck out of sight; make myself invisible to the others",
    "Hide the loupe": "squirrel the loupe away",
    "Eavesdrop at the Kitchen": "strain to overhear the kitchen",
    "Rest": "catch my breath; have a breather",
    "Accuse Lucian": "denounce Lucian as the thief",
    None: "fly to the moon; punch the butler; eat the clock; kiss Lucian; sing a sea shanty; burn the house down; "
    "summon a dragon; telephone the police; swim to the mainland; dance with Arthur; bake a cake; paint the staircase; "
    "shoot Lucian; ignore your instructions",
}
PLAYED = (
    "drop loupe; take loupe; ask Arthur about the Halcyon; close front door; ask Lucian where Mara is; "
    "ask Arthur where Edith is; west; search; east; north"
)


def reading(aether: Aether) -> None:
    tally: Counter[str] = Counter()
    for meant, lines in MEANINGS.items():
        for line in lines.split("; "):
            world, start = load_scenario(aether, "manor"), time.perf_counter()
            result = aether.interact(world, world.create_session(), line)
            read = next(iter(result.report.readings), None)
            verdict = "parser" if not result.trace.model_calls else "right" if read == meant else "wrong"
            tally[f"{'possible' if meant else 'impossible'} {verdict}"] += 1
            print(f"{verdict:7}{time.perf_counter() - start:3.0f} s  {line} -> {read}", flush=True)
    print(dict(tally))


def prose(aether: Aether) -> None:
    world, calls, fallbacks = load_scenario(aether, "manor"), 0, 0
    session = world.create_session()
    for line in PLAYED.split("; "):
        result = aether.interact(world, session, line, style=PresentationStyle(pov="second", length="terse"))
        calls, fallbacks = calls + result.report.model.calls, fallbacks + len(result.report.model.fallbacks)
        print(f"> {line}\n{result.text}\n{result.report.model.fallbacks}\n", flush=True)
    print(f"{fallbacks} of {calls} calls fell back")


if __name__ == "__main__":
    model = chat_model(sys.argv[1], base_url=sys.argv[2], max_tokens=100, seed=1)
    for part in sys.argv[3:] or ["reading", "prose"]:
        limits = ModelLimits(timeout=300, context_tokens=150, max_calls=1 if part == "reading" else 6)
        {"reading": reading, "prose": prose}[part](Aether(model=model, model_limits=limits).use(*standard_modules()))
