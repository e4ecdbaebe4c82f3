"""English verbs that a player may try and no module declares. Being words, they are never taken for slips."""

_GESTURES = """
    applaud beckon blink blush bow cheer chuckle clap cough cower crawl cringe crouch cry curse curtsey curtsy dance
    duck faint fidget flirt frown gasp gawp gaze giggle glare grimace grin groan growl grumble gulp hop howl hum
    kneel laugh lean meditate moan mope mutter nod pace panic point ponder pout pray relax salute scowl shiver shrug
    shudder sigh smile smirk sneer sneeze snore snort sob spit squat squint stamp stare stomp stretch stroll sulk
    swear tiptoe tremble twirl wander weep whimper whistle wince wink yawn
"""
GESTURES = frozenset(_GESTURES.split())
"""Doing one is all there is to it."""

_ATTEMPTS = """
    adjust admire aim analyse analyze annoy appraise arrange assess bake bandage bar barricade bathe bend bite blame
    bless block blow boil bolt bury calm call carve catch challenge change charm chase chew choke collect comb
    combine comfort compare compliment congratulate console cook cool copy count cover crank cross crumple cure
    decipher decode defend disarm dismantle distract dive drag drain draw dress dry dunk dust encourage escape
    estimate fan feed fire fish fix flash flatter flick flip float flush fly fold free frighten grind guard handcuff
    hang heal heat ignore insult invite iron juggle lick load lower make mark measure melt mend mix mock mop oil
    pack paint peel photograph pick pinch plant play plug poison praise prepare protect provoke question rattle
    reassure recite record reload repair replace rescue reset restrain ride ring rinse roll row sail scan scare
    scold scrape scratch screw scrub seal seduce serve sew shake sharpen shave shine shoot signal sketch slam slide
    smoke snap soak sort spill spin splash spray spread sprinkle stack start step stick stir stop straighten
    strangle strip stuff suck surrender sweep tackle taunt tease test tickle tidy tighten tilt tip trace trap treat
    trip try unbar unbolt unbuckle unbutton uncork uncover undo undress unfasten unfold unload unpack unplug unroll
    unscrew unseal unstrap unwrap value wade warm warn wash water weigh wet wiggle wind wrap write
"""
ATTEMPTS = frozenset(_ATTEMPTS.split())
"""These mean to bring something about, which only an author's rule can."""

_HANDLING = """
    close equip get grab hide lock open put remove shut steal take unlock use wear
"""
HANDLING = frozenset(_HANDLING.split())
"""Commands that have no meaning for scenery and fixtures, unless an author's rule gives them one."""

MAKING = frozenset({"bake", "boil", "call", "cook", "make", "play", "prepare", "write", "sketch", "paint", "smoke"})
"""What follows one of these need not be in the room."""

PARTICLES = frozenset({"up", "down", "over", "off", "out", "back", "away", "around", "about", "open", "shut", "apart"})
_PREPOSITIONS = """
    across against along at before behind beside by for from in inside into near on onto through to toward towards
    under using with
"""
PREPOSITIONS = frozenset(_PREPOSITIONS.split())

_BODY = """
    hand hands finger fingers arm arms foot feet leg legs head face hair eyes ears nose neck shoulders knees throat
    clothes boots shoes
"""
BODY = frozenset(_BODY.split())


def is_a_verb(word: str) -> bool:
    return word in GESTURES or word in ATTEMPTS or word in HANDLING


def infinitive(deed: str) -> str:
    """How an event names its deed. With the space, it cannot be taken for the id of a switch or a drink."""
    return f"to {deed}"
