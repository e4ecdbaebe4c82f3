import sys

import anyio
from mcp import Client, StdioServerParameters, stdio_client

from aether import Aether
from aether.modules import standard_modules


def as_an_agent(save, play, *arguments):
    async def run():
        command = ["-m", "aether", "mcp", "manor", "--save", str(save), *arguments]
        async with Client(stdio_client(StdioServerParameters(command=sys.executable, args=command))) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                return "Error: " * result.is_error + result.content[0].text

            await play(client, call)

    anyio.run(run)


def test_an_agent_looks_acts_and_recalls_and_its_game_is_resumed(tmp_path):
    async def first(client, call):
        tools = {each.name: each.annotations.read_only_hint for each in (await client.list_tools()).tools}
        assert tools == {"look": True, "options": True, "act": False, "recall": True, "transcript": True}
        assert "Wrackham Manor stands" in await call("look")
        *shown, more = (await call("options")).splitlines()
        following = (await call("options", offset=len(shown))).splitlines()
        assert more.startswith(f"There are {len(following)} more") and set(following).isdisjoint(shown)
        option, label = (await call("options", containing="go kitchen")).split(": ")
        assert label == "Go to the Kitchen"
        assert "Edith" in await call("act", command=option)
        assert (await call("act", command=option)).startswith("Error")
        assert "Kitchen from nine" in await call("act", command="ask Edith where she was at 9:15")

    async def second(_, call):
        assert "turn 2" in await call("look")
        recalled = await call("recall", about="Edith") + await call("recall")
        assert "Kitchen from 21:00" in recalled
        seen = recalled + await call("options") + await call("recall", about="lancet manuscript library")
        assert "novel" not in seen and "sea chest" not in seen

    for visit in (first, second):
        as_an_agent(tmp_path / "manor.db", visit)


def test_an_agent_plays_beside_another_program(tmp_path):
    async def play(_, call):
        assert "Wrackham Manor stands" not in await call("look")
        with Aether.sqlite(tmp_path / "manor.db").use("inventory") as aether:
            world = aether.load_world(aether.list_worlds()[0].id)
            assert aether.act(world, "player", "give_item", target="arthur", item_id="loupe").accepted
        assert "You put down the loupe." in await call("act", command="drop loupe")

    as_an_agent(tmp_path / "manor.db", play, "--as", "Arthur")


def test_an_agent_carried_off_in_its_sleep_is_not_told_where(tmp_path):
    async def play(_, call):
        await call("look")
        with Aether.sqlite(tmp_path / "manor.db") as aether:
            world = aether.load_world(aether.list_worlds()[0].id)
            world.characters["arthur"].state.status = "asleep"
            world.characters["arthur"].state.location_id = "kitchen"
            aether.save(world)
        seen = await call("look")
        assert seen.startswith("Somewhere") and "You are asleep." in seen and "Kitchen" not in seen

    as_an_agent(tmp_path / "manor.db", play, "--as", "Arthur")


def test_the_session_is_its_characters_before_it_has_acted(tmp_path):
    async def only_look(_, call):
        await call("look")

    as_an_agent(save := tmp_path / "manor.db", only_look, "--as", "Mara")
    with Aether.sqlite(save) as aether:
        [session] = aether.load_world(aether.list_worlds()[0].id).sessions.values()
        assert session.actor_id == "mara"


def test_an_agent_is_told_once_what_others_did_and_can_read_the_story_again(tmp_path):
    async def play(_, call):
        await call("act", command="examine clock")
        with Aether.sqlite(tmp_path / "manor.db").use(*standard_modules()) as aether:
            world = aether.load_world(aether.list_worlds()[0].id)
            aether.interact(world, world.create_session(), 'say "Mind the quinces."', "arthur")
        assert "quinces" in await call("look")
        assert "quinces" not in await call("act", command="wait")
        story = await call("transcript")
        order = ["Wrackham Manor stands", "> examine clock", "quinces", "> wait"]
        assert sorted(order, key=story.index) == order

    as_an_agent(tmp_path / "manor.db", play)
