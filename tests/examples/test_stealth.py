"""The stealth example, played by a script through real pygame, with no display and no waiting."""

import pytest

pygame = pytest.importorskip("pygame", reason="The stealth example needs pygame-ce, which is in the `test` extra.")

from stealth import __main__ as window  # noqa: E402
from stealth import drawing, level, panel, style  # noqa: E402
from stealth.game import DAWN, FRAME, Game  # noqa: E402

Vector2 = pygame.Vector2
STILL = Vector2()
HIDING_PLACE = Vector2(29.5, 15.5)


class Player:
    def __init__(self, screen):
        self.screen, self.game, self.frames = screen, Game(), 0

    @property
    def thief(self):
        return self.game.scene.thief

    def step(self, heading=STILL, taking=False):
        assert not self.game.scene.outcome
        self.game.step(heading, taking=taking)
        self.frames += 1
        if self.frames % 300 == 0:
            self.draw()

    def draw(self):
        window.draw(self.screen, self.game)

    def colour_at(self, point):
        self.draw()
        return tuple(self.screen.get_at(point * drawing.TILE))[:3]

    def go(self, *places):
        for place in places:
            while self.thief.at.distance_to(place) > 0.4 and not self.game.scene.outcome:
                self.step(level.waypoint(self.thief.at, place) - self.thief.at)

    def steal(self, treasure, *, carefully=False):
        self.go(self.game.scene.treasures[treasure])
        while not self.thief.carrying:
            self.step(taking=not (carefully and self.thief.seen_by))

    def wait_until(self, is_so, seconds=20):
        for _ in range(round(seconds / FRAME)):
            if is_so():
                return
            self.step()
        pytest.fail(f"It did not happen in {seconds} seconds.")

    def knowing(self):
        """Each guard who knows of a theft, and who told him."""
        known = {guard: self.game.minds.thefts_known_to(guard) for guard in self.game.scene.guards}
        return {guard: thefts[0].tellers for guard, thefts in known.items() if thefts}

    def doing(self, guard):
        intention = self.game.minds.intentions.get(guard)
        return intention and (intention.words or intention.label)

    def be_seen_and_hide(self):
        """Until Cole, who saw it, is in the middle of telling Dunn."""
        self.steal("chalice")
        self.go(*(level.ROOMS[room] for room in ("hall", "gatehouse", "kitchen")), HIDING_PLACE)
        self.wait_until(lambda: self.doing("cole") == "Wren stole the chalice.")


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield Player(window.open_window())
    pygame.display.quit()


def test_a_wall_blocks_the_cone(player):
    osric, in_the_open, behind_the_wall = player.game.scene.guards["osric"], Vector2(22.5, 4.3), Vector2(22.5, 6.5)
    osric.at, osric.facing = Vector2(18.5, 4.5), 10
    assert player.colour_at(behind_the_wall) in (style.FLOOR, style.FLOOR_ALT)
    assert player.colour_at(in_the_open) not in (style.FLOOR, style.FLOOR_ALT)
    for place, is_seen in ((behind_the_wall, False), (in_the_open, True)):
        player.thief.at = place
        player.step()
        assert (player.game.minds.whereabouts_known_to("osric") is not None) == is_seen


def test_unseen_thefts_are_known_to_nobody_and_win_the_game(player):
    for treasure in ("chalice", "crown", "atlas"):
        player.steal(treasure, carefully=True)
        player.go(level.GATE)
    assert player.game.scene.outcome == "escaped" and player.knowing() == {}
    assert all(map(player.game.minds.whereabouts_known_to, ("cole", "dunn")))  # they saw her go by, and let her
    player.draw()


def test_a_witness_tells_the_next_guard_he_meets_who_hunts_her_while_a_third_does_not(player):
    player.be_seen_and_hide()
    minds = player.game.minds
    assert player.knowing() == {"cole": []} and minds.intentions["cole"].to == "dunn"
    player.draw()
    assert pygame.mask.from_threshold(player.screen.subsurface(drawing.MAP), style.PAPER, (1, 1, 1)).count() > 2000

    player.wait_until(lambda: player.doing("dunn") == "hunt Wren")
    assert player.knowing() == {"cole": [], "dunn": ["cole"]}
    assert ("Wren stole the chalice. (Cole said so)", style.TOLD) in panel.knowing(minds, "dunn")
    believed = minds.whereabouts_known_to("dunn").value
    assert minds.intentions["dunn"].action.data.parameters["place"] == believed != level.room_at(player.thief.at)

    player.wait_until(lambda: minds.whereabouts_known_to("dunn") is None)
    assert level.room_at(player.game.scene.guards["dunn"].at) == believed
    player.wait_until(lambda: player.doing("dunn") and minds.intentions["dunn"].why == "Walk the round")

    # She shows herself to each. The one who was told challenges her, and the one who was not walks on.
    for guard in ("bram", "dunn"):
        body, said = player.game.scene.guards[guard], []
        for _ in range(70):
            player.thief.at = body.at.copy()
            player.step()
            said.append(player.doing(guard) or "")
        assert body.tracking and any("Wren" in each for each in said) == (guard == "dunn")


def test_quick_load_brings_no_memory_of_the_future(player):
    game = player.game
    player.go(game.scene.treasures["chalice"])
    game.quick_save()
    digest, meant = game.minds.world.digest(), dict(game.minds.intentions)

    def play_on():
        player.steal("chalice")
        player.wait_until(lambda: player.doing("cole") == "seize Wren")
        return game.minds.world.digest(), [guard.at for guard in game.scene.guards.values()]

    future = play_on()
    assert game.minds.world.characters["cole"].recall("pocketed")
    game.quick_load()
    assert player.knowing() == {} and not game.minds.world.characters["cole"].recall("pocketed")
    assert (game.minds.world.digest(), game.minds.intentions) == (digest, meant) and "chalice" in game.scene.treasures
    assert play_on() == future


def test_a_thief_who_is_seen_and_stands_still_is_caught(player):
    player.steal("chalice")
    player.wait_until(lambda: player.game.scene.outcome)
    assert player.game.scene.outcome == "caught"
    player.draw()


def test_dawn_ends_the_game(player):
    while player.game.minds.minute < DAWN - 1:
        player.game.minds.tick()
    player.wait_until(lambda: player.game.scene.outcome, seconds=1)
    assert player.game.scene.outcome == "dawn"
    player.draw()


def test_the_main_loop_saves_loads_restarts_and_quits(player, monkeypatch):
    keys, frames = iter([pygame.K_F5, None, None, pygame.K_F9, pygame.K_r, pygame.K_ESCAPE]), []

    class Typist:
        """In place of the clock, so that no frame is waited for."""

        def tick(self, _):
            if key := next(keys):
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))

    monkeypatch.setattr(pygame, "Clock", Typist)
    monkeypatch.setattr(window, "draw", lambda _, game: frames.append(round(game.scene.since_tick / FRAME)))
    window.main()
    assert frames == [1, 2, 3, 4, 2, 1]
