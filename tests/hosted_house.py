"""A keep whose space belongs to a host."""

from aether import Aether, Fact, Observation

COIN_IN_URN = Fact("coin", "location", "urn")
THEFT = Fact("thief", "stole", "coin")


def believes(character, fact):
    belief = character.belief(fact.subject, fact.attribute)
    return belief is not None and belief.value == fact.value


class Keep:
    def __init__(self, aether=None, people=("ana", "ben", "cy", "di")):
        self.aether = aether or Aether(seed=3)
        self.world = self.aether.create_world("Keep", hosted=True)
        for who in people:
            self.world.create_character(who.title(), id=who)

    def __getitem__(self, who):
        return self.world.characters[who]

    def observe(self, text="", **fields):
        return self.aether.observe(self.world, Observation(text=text, **fields))

    def hide_the_coin(self, **onlookers):
        text = "{actor} [put/puts/put] the coin in the urn."
        return self.observe(text, actor="ana", facts=[COIN_IN_URN], **onlookers)

    def believed(self, who, subject="coin", attribute="location"):
        belief = self[who].belief(subject, attribute)
        return belief and belief.value

    def tick(self, ticks=1, **options):
        return self.aether.tick(self.world, ticks, **options)

    @property
    def pending(self):
        return self.aether.intentions(self.world)

    def meant_by(self, who):
        return next((each for each in self.pending if each.actor_id == who), None)

    def resolve(self, who, succeeded=True, **how):
        return self.aether.resolve(self.world, self.meant_by(who).id, succeeded, **how)

    def play_out(self, ticks):
        """Everything succeeds at once."""
        done = []
        for _ in range(ticks):
            for intention in self.tick().intentions:
                assert self.aether.resolve(self.world, intention.id).accepted
                done.append(intention)
        return done

    def with_errands(self):
        """Ben knows where the coin is, and wants it."""
        self.world.add_host_verb("walk_to", achieves=[Fact("?actor", "location", "?place")])
        self.world.add_host_verb(
            "take",
            needs=[Fact("?actor", "near", "?item")],
            achieves=[Fact("?item", "location", "?actor")],
            wording="{actor} [take/takes/took] {item}.",
        )
        self.hide_the_coin(witnesses=["ben"])
        self["ben"].add_goal("Get the coin", 50, want=Fact("coin", "location", "ben"))
        return self

    def with_guards(self):
        """Ben sees the thief take the coin."""
        self.world.create_character("Thief", "player", id="thief")
        for who in ("ben", "cy", "di"):
            self[who].role, self[who].factions = "guard", ["watch"]
        self.world.add_lore(Fact("coin", "belongs_to", "ana"))
        taken = Fact("coin", "taken_by", "thief")
        self.observe("{actor} [pocket] the coin.", actor="thief", facts=[taken], unseen=["ben"])
        return self
