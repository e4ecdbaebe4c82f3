"""English verbs that a player may try and no module declares. Being words, they are never taken for slips."""

_GESTURES = """
    applaud bark beckon blink blush bow breathe chant cheer chuckle clap complain cough cower crawl creep cringe
    crouch cry curse curtsey curtsy dance daydream doodle duck exhale faint fidget flirt frown gasp gawp gaze giggle
    glare grimace grin groan growl grumble gulp hiccup hop howl hum inhale jog kneel laugh lean limp march meditate
    meow moan mope mumble mutter nod pace panic point ponder pout pray purr relax roar salute scowl shiver shrug
    shudder sigh skip smile smirk sneer sneeze sniffle snore snort sob spit squat squint stamp stare stomp stretch
    stroll sulk swear tiptoe tremble tut twirl wander weep whimper whistle wince wink yawn
"""
GESTURES = frozenset(_GESTURES.split())
"""Doing one is all there is to it."""

_ATTEMPTS = """
    adjust admire admit aim analyse analyze annoy appraise arrange assemble assess bake balance bandage bar barge
    barricade bathe batter bend bite blame bless block blot blow boil bolt bounce breach bring bump bury call calm
    carve catch challenge change charm chase cheat chew choke clear cling clutch coax collect comb combine comfort
    compare compliment congratulate console cook cool copy count cover crank crease cross crumple cup cure dab
    decipher decode defend dent disarm dismantle distract disturb dive drag drain draw dress drill dry dunk dust
    encourage escape estimate explain extract fan feed feign fiddle fire fish fix flash flatter flick flip float
    fluff flush fly fold fondle free frighten fumble gather grasp grind grip guard guide handcuff handle hang heal
    heat hook ignore insult invite iron jab jiggle juggle knead lead level lick load lower lure make mark measure
    melt mend mix mock mop oil pack paint peel photograph pick pinch plant play pluck plug plump poison praise
    prepare probe protect provoke puncture question ransack rattle rearrange reassure recite record reload repair
    replace rescue reset restrain retrieve ride ring rinse rock roll round rouse row ruffle sail scan scare scold
    scoop scrape scratch screw scrub seal seduce seize serve sew shake sharpen shave shine shoot sift signal sketch
    skim slam slide smoke smooth snap soak soothe sort spill spin splash spray spread sprinkle squish stack start
    step stick stir stop straighten strangle strip stuff suck summon surrender swap swat sweep tackle taunt tease
    test thrust tickle tidy tighten tilt tip toast topple trace trap treat trip try twiddle unbar unbolt unbuckle
    unbutton uncork uncover undo undress unfasten unfold unhook unlatch unload unpack unplug unroll unscrew unseal
    unstrap unwrap uproot upset value wade warm warn wash water wedge weigh wet whack wiggle wind wrap wrench write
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
    arm arms boots clothes ears eyes face feet finger fingers foot hair hand hands head knees leg legs neck nose
    shoes shoulders throat
"""
BODY = frozenset(_BODY.split())


def is_a_verb(word: str) -> bool:
    return word in GESTURES or word in ATTEMPTS or word in HANDLING


def infinitive(deed: str) -> str:
    """How an event names its deed. With the space, it cannot be taken for the id of a switch or a drink."""
    return f"to {deed}"
