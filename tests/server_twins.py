"""Two served worlds that differ only where Robin cannot see, and a player who sends both the same requests."""

import re

from server_house import TOKEN, new_session, new_world

from aether import Fact
from aether.modules import built_in_names
from aether.repositories import InMemoryStore

WORLD = "/worlds/twin"

THINGS = ["dagger", "ring", "coin", "letter", "ash", "key", "cup", "late_comer"]
PEOPLE = ["spy", "stranger", "arthur", "edith"]
PLACES = ["vault", "hall", "study", "attic", "trap_door", "hatch"]
OFFSTAGE_IDS = [*THINGS, *PEOPLE, *PLACES]
"""Each differs between the twins. `change_offstage` says how."""

_RANDOM_ID = re.compile(r"\b(?:session|turn|reply|evt|act|chatcmpl)_[0-9a-f]{16}\b")
_WRITES = re.compile(r'(?<="id":")\d+|(?<="cursor":")\d+(?=")|(?<="earlier":")\d+|(?<="revision":)\d+')
"""How often the world has been written to. The manual says that a player can tell."""
_WALL_CLOCK = re.compile(r'(?<="created_at":)"[^"]*"|(?<="created":)\d+|(?<=\d\.)\d{16}(?=")')


def house(knows_map):
    """Robin starts in the study, and will walk through the hall to Mara in the kitchen."""
    return {
        "name": "The House",
        "modules": built_in_names(),
        "settings": {"knows_map": knows_map},
        "locations": [
            {"id": "kitchen", "name": "Kitchen", "exits": {"north": "hall"}},
            {"id": "hall", "name": "Hall", "exits": {"north": "study"}},
            {"id": "study", "name": "Study"},
            {"id": "attic", "name": "Attic"},
            {"id": "pantry", "name": "Pantry"},
            {"id": "cellar", "name": "Cellar"},
            {"id": "garden", "name": "Garden"},
        ],
        "passages": [
            {"id": "door", "from_location": "kitchen", "to_location": "pantry", "key": "lamp"},
            {"id": "hatch", "name": "hatch", "from_location": "study", "to_location": "attic"},
        ],
        "characters": [
            {"id": "robin", "name": "Robin", "role": "Player", "location": "study"},
            {"id": "mara", "name": "Mara", "location": "kitchen"},
            {"id": "arthur", "name": "Arthur", "location": "study"},
            {"id": "edith", "name": "Edith", "location": "study"},
            {"id": "colin", "name": "Colin", "location": "cellar"},
        ],
        "items": [
            {"id": "key", "name": "brass key", "location": "study"},
            {"id": "lamp", "name": "lamp", "owner": "robin"},
            {"id": "hat", "name": "hat", "owner": "robin", "equipped": "head"},
            {"id": "spoon", "name": "spoon", "location": "kitchen"},
            {"id": "chest", "name": "chest", "location": "kitchen", "is_container": True},
            {"id": "basket", "name": "basket", "location": "kitchen", "is_container": True, "container_open": True},
            {"id": "apple", "name": "apple", "inside": "basket"},
        ],
    }


def set_the_stage(aether, world):
    """The same in both twins."""
    robin = world.characters["robin"]
    robin.add_secret(Fact("robin", "born", "abroad"))
    aether.act(world, "arthur", "say_to", target_character_id="robin", claim=Fact("key", "owner", "edith"))
    robin.update_relationship("edith", 0.2)
    for room in ("hall", "kitchen"):
        assert aether.act(world, "robin", "move", destination_location_id=room).accepted
    aether.act(world, "mara", "say_to", target_character_id="robin", claim=Fact("spoon", "metal", "silver"))


def change_offstage(aether, world, busy):
    world.create_item("ruby ring" if busy else "tin ring", id="ring", location_id="kitchen", hidden=True)
    # Mara knows of the cup by one name in both twins, whatever it was called before she saw it.
    cup = world.create_item("stolen chalice" if busy else "cup", id="cup", owner_id="mara")
    cup.name = "cup"
    if not busy:
        return
    world.create_item("jewelled dagger", id="dagger", location_id="kitchen", hidden=True)
    world.create_item("gold coin", id="coin", location_id="cellar")
    world.create_item("blackmail letter", id="letter", owner_id="colin")
    world.remove(world.create_item("burnt will", id="ash", location_id="cellar").id)
    spy = world.create_character("Countess Vera", id="spy", location_id="kitchen")
    spy.state.hidden, spy.state.status = True, "unconscious"
    world.create_character("Doctor Quill", id="stranger", location_id="cellar")
    world.items["key"].name = "bent key"
    world.items["key"].move_to("cellar")
    world.characters["arthur"].name = "Lord Ashby"
    world.characters["arthur"].state.location_id = "cellar"
    world.remove("edith")
    for word in ("quince", "medlar", "sloe"):  # events, commits and every counter
        assert aether.act(world, "colin", "speak", claim=Fact("vault", "word", word)).accepted
    if not world.settings.knows_map:
        world.create_location("Secret Vault", id="vault")
        world.create_passage("study", "vault", id="trap_door", name="iron trap door", direction="down")
        world.connect_locations("hall", "garden", direction="east")
        world.locations["hall"].name, world.locations["study"].name = "Gallery", "Library"
        world.passages["hatch"].name = "broken hatch"
        world.remove("attic")


def change_later(aether, world, busy):
    """Something is made under an id that the player has already tried."""
    aether.act(world, "mara", "speak", claim=Fact("cup", "location", "mara"))
    if busy:
        world.create_item("poisoned cup", id="late_comer", location_id="cellar")


class Twin:
    def __init__(self, serve, *, knows_map, busy):
        self.client, self.busy, self._seen = serve({}, token=TOKEN, store=InMemoryStore()), busy, {}
        new_world(self.client, house(knows_map), id="twin")
        self.client.host.change("twin", set_the_stage)
        self.session, self.player = new_session(self.client, WORLD, "robin")
        self.change(change_offstage)

    def change(self, work):
        self.client.host.change("twin", lambda aether, world: work(aether, world, self.busy))

    def send(self, method, path, *, as_author=False, headers=None, **request):
        headers = ({} if as_author else self.player) | (headers or {})
        return self.client.request(method, path.replace("{session}", self.session), headers=headers, **request)

    def told(self, response):
        """All of a reply but the wall clock and the count of writes. Random ids are numbered as they first appear."""
        text = _RANDOM_ID.sub(lambda found: self._seen.setdefault(found[0], f"#{len(self._seen)}"), response.text)
        headers = {name: value for name, value in response.headers.items() if name not in ("date", "content-length")}
        return response.status_code, headers, _WRITES.sub("0", _WALL_CLOCK.sub("0", text))


class Twins:
    def __init__(self, serve, *, knows_map=False):
        self.both = [Twin(serve, knows_map=knows_map, busy=busy) for busy in (False, True)]

    def change(self, work):
        for twin in self.both:
            twin.change(work)

    def ask(self, method, path, **request):
        """Send both the same, see that they answer the same, and give the first's answer."""
        responses = [twin.send(method, path, **request) for twin in self.both]
        quiet, busy = (twin.told(each) for twin, each in zip(self.both, responses, strict=True))
        assert quiet == busy, f"{method} {path} {request}\n{_difference(quiet[2], busy[2])}"
        assert quiet[0] < 500, quiet
        return responses[0]

    def play(self, **move):
        response = self.ask("POST", "{session}/turns", json=move)
        assert response.is_success, response.text
        return response.json()

    def list(self, path, **query):
        response = self.ask("GET", path, params={"limit": 1000, **query})
        assert response.is_success, response.text
        return response.json()["items"]


def _difference(one, other):
    place = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
    return "\n".join(each[max(place - 150, 0) : place + 150] for each in (one, other))
