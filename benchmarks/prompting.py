"""What a model is sent for an ordinary turn, early in a game and late."""

from collections.abc import Iterator

from harness import Options, Row
from model_house import Scripted, task_of
from voice_house import Scene, said

from aether import Aether
from aether.content import check_scenario, load_scenario
from aether.modules import standard_modules

BUDGET, FREE_BUDGET = 9000, 6000
BETWEEN = ("drop loupe then take loupe", "ask Arthur about Mara", "wait", "say Remark number {}.", "x clock")


def prompts(options: Options) -> Iterator[Row]:
    model, aether = Scripted(script={"read": "show the loupe to Arthur"}), Aether().use(*standard_modules())
    # The manor's deadline would end the game long before turn 10,000.
    world = load_scenario(aether, check_scenario("manor") | {"endings": []})
    session, arthur, openings = world.create_session(), world.characters["arthur"], set()
    for turn in (10, 300) if options.quick else (10, 5000, 10_000):
        while session.turn_count < turn - 1:
            arthur.state.location_id = "hall"
            line = BETWEEN[session.turn_count % len(BETWEEN)].format(session.turn_count)
            if not any(aether.interact(world, session, each).took_turn for each in (line, "wait")):
                raise RuntimeError(f"The game is stuck at turn {session.turn_count}.")
        arthur.state.location_id = "hall"
        model.prompts.clear()
        aether.use_model(model).interact(world, session, "flourish my loupe at the butler")
        aether.use_model(None)
        if (tasks := [task_of(each) for each in model.prompts]) != ["read", "narrate", "voice"]:
            raise RuntimeError(f"Turn {turn} was not an ordinary one: {tasks}.")
        openings.add(tuple(each.split("\n\n")[0] for each in model.prompts))
        size = sum(map(len, model.prompts))
        figures = f"{size:,} in {len(tasks)} calls; openings {'the same' if len(openings) == 1 else 'changed'}"
        yield Row(f"Prompt characters of turn {turn:,} / {BUDGET:,}", figures, size / BUDGET, at_most=1)


def free_prompts(options: Options) -> Iterator[Row]:
    """Every turn is a post and a reply, and in every twentieth each of those states a new fact."""
    scene, openings, longest = Scene(), set(), 0
    for turn in range(1, 301 if options.quick else 5001):
        post = f'*I turn my glass.* "Ilse, cousin {turn} lives in town {turn % 97}. What do you know of the bell?"'
        heard, claims = [(f"cousin {turn}", "home", f"town {turn % 97}")], [(f"wreck {turn}", "cargo", "salt")]
        facts = (heard, claims) if turn % 20 == 0 else ()
        scene.post(post, said(f"*She shrugs.* It rang for wreck {turn}, which was full of salt.", *facts))
        if scene.speakers != ["Ilse"]:
            raise RuntimeError(f"Turn {turn} was not one question to one character: {scene.speakers}.")
        openings.add(scene.prompts[0].partition("\n\nHere and now")[0])
        longest = max(longest, len(scene.prompts[0]))
        if turn in (10, 300 if options.quick else 5000):
            figures = f"{longest:,} in 1 call; openings {'the same' if len(openings) == 1 else 'changed'}"
            name = f"The free voice's longest prompt by turn {turn:,} / {FREE_BUDGET:,}"
            yield Row(name, figures, longest / FREE_BUDGET, at_most=1)
