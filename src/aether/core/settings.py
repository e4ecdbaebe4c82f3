"""Every behavioural constant. A world sets them for all, and a character may have its own."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from aether.core.deferred import DocumentedModel

Share = Annotated[float, Field(ge=0, le=1)]
Priority = Annotated[int, Field(ge=0, le=1000)]
Minutes = Annotated[int, Field(ge=1, le=10**9)]


class Settings(DocumentedModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=False
    )  # every world needs it

    working_memory_size: Annotated[int, Field(ge=1, le=100)] = 7
    """How many chunks a character holds in mind at once."""
    memory_half_life: Minutes = 1440
    """Minutes in which an everyday memory's importance halves."""
    vivid_above: Share = 0.5
    """Importance above which a memory's half-life starts to lengthen."""
    vivid_factor: Annotated[float, Field(ge=0, le=10_000)] = 30.0
    """Half-lives added at importance 1, and again at emotional weight 1."""
    rehearsal_factor: Annotated[float, Field(ge=1, le=100)] = 1.5
    """How much each rehearsal lengthens a memory's half-life."""
    forget_below: Annotated[float, Field(gt=0, le=1)] = 0.05
    """Decayed importance at which a memory is forgotten."""
    gist_lasts: Annotated[float, Field(ge=0, le=10_000)] = 1.0
    """How slowly what a forgotten memory taught goes on fading, in that memory's half-lives. At 0 it goes at once."""
    memory_capacity: Annotated[int, Field(ge=1)] | None = None
    """Episodes held at most. With a capacity, decay only ranks: past it, those that would fade first are evicted."""
    consolidate_every: Annotated[int, Field(ge=1)] = 4
    """New episodes after which they are folded into lore."""
    lore_above: Share = 0.3
    """Importance from which a faded episode still counts in lore."""
    believe_above: Share = 0.4
    """Importance from which a perception that carries no facts forms a belief."""

    belief_floor: Share = 0.15
    """Confidence below which a belief is abandoned."""
    belief_half_life: Minutes = 1440
    """Minutes in which confidence about something changeable halves. After one, the belief is weakening."""
    out_of_sight: Share = 0.7
    """What one's own sighting of something changeable counts for against a later claim."""
    detail_kept: Minutes = 1440
    """Minutes for which a mind keeps every piece of evidence, even the superseded."""
    look_round_every: Minutes = 360
    """Minutes between the looks that keep a room fresh in mind. World-wide."""
    overhearing: bool = True
    """Whether speech carries through an open door. World-wide."""
    overheard_certainty: Share = 0.8
    """How sure one is of words heard from the next room."""

    stranger_credence: Share = 0.6
    """Confidence in the word of someone neither trusted nor distrusted."""
    utmost_credence: Share = 0.95
    """The confidence past which trust adds no more to someone's word."""
    confession_credence: Share = 0.9
    """The least confidence in a confession, whoever makes it."""
    trust_weight: Share = 0.35
    """Credence gained at trust 1, and lost at trust -1."""
    suspicion_weight: Share = 0.2
    """Credence lost at suspicion 1."""
    trusted_from: float = 0.3
    """Trust from which a teller counts as trusted."""
    sure_of_self: bool = True
    """Whether a character gives no credence to what is said about itself, unless the teller is trusted."""
    rumour_retention: Share = 0.88
    """The share of confidence that survives each retelling."""
    lie_trust_loss: Annotated[float, Field(ge=0)] = 0.5
    """Trust lost for a caught lie."""
    lie_suspicion_gain: Annotated[float, Field(ge=0)] = 0.5
    """Suspicion gained for a caught lie."""
    liar_discount: Share = 0.6
    """What the word of someone caught lying still counts for."""
    suspect_confidence: Share = 0.7
    """Confidence in the conclusion that the only person who came by took what is gone."""
    assumption_confidence: Share = 0.5
    """Confidence in the assumption that they still have it."""
    suspect_trust_loss: Annotated[float, Field(ge=0)] = 0.15
    """Trust lost by someone whom a character concludes to have taken something."""
    suspect_suspicion_gain: Annotated[float, Field(ge=0)] = 0.3
    """Suspicion gained by the same."""
    prying_suspicion_gain: Annotated[float, Field(ge=0)] = 0.1
    """Suspicion gained by someone who asks about a character's own secret."""
    friend_above: float = 0.2
    """Trust and affinity together above which someone is a friend, to be greeted and told news."""
    talk_warmth: Share = 0.01
    """Trust and affinity gained by a word in person. A whisper, evidence or a gift is worth three."""
    talk_warmth_limit: Share = 0.4
    """Trust and affinity past which mere talk adds no more."""

    depletion: Share = 0.02
    """Energy that a demand of priority 0 costs. Priority 10 costs double."""
    refusal_threshold: Share = 0.2
    """Energy at or below which every demand is refused."""
    refusal_margin: Share = 0.1
    """How far past the threshold energy must rise before demands are met again."""
    energy_floor: Share = 0.05
    """Energy never falls below this."""
    recovery: Share = 0.002
    """Energy regained in each world minute."""
    rest_recovery: Share = 0.15
    """Energy regained by one `rest`."""
    rested_from: Share = 0.95
    """Energy at which a goal to rest is met."""
    distrust_below: float = -0.2
    """Trust below which a character refuses someone's questions and requests."""
    fear_above: float = 0.5
    """Fear of someone from which a character will not talk in front of them, or about them."""
    goodwill: Priority = 20
    """What a character will do for anyone, in the points by which a request is weighed. Leaving a post costs 70."""
    bribe_price: Annotated[int, Field(ge=1, le=10**9)] = 5
    """The sum that is worth 60 of those points to a character. It is also what it offers, if it names no sum."""

    attention: str = "salience"
    """The strategy that picks which percepts are attended to."""
    retrieval: str = "relevance"
    """The strategy that calls memories to mind: `relevance` or `association`."""
    reasoning: str = "suspicion"
    """The strategy that draws conclusions."""
    planning: str = "means_ends"
    """The strategy that makes plans: `means_ends`, `impulse` or `model`."""
    decision: str = "priority"
    """The strategy that ranks motives."""
    voice: Literal["faithful", "free"] = "faithful"
    """What a language model does for a character: reword the line that the rules chose, or answer for itself."""
    open_scene: bool = False
    """Whether a player's post can bring in things, people and places, and skip time. World-wide."""
    attention_budget: Annotated[int, Field(ge=1, le=100)] = 4
    """Percepts attended to at once when calm. Stress narrows it, down to one."""
    startle_above: Share = 0.6
    """Importance from which a percept interrupts a character whom it does not address."""
    notice_above: Share = 0.45
    """Importance above which something done to others, or to nobody, competes for attention."""
    sensitivity: Annotated[float, Field(ge=0, le=100)] = 1.0
    """How strongly what happens moves a character's feelings. At 0 nothing does."""
    emotion_shows_from: Annotated[float, Field(gt=0, le=1)] = 0.2
    """How far from its baseline a feeling must be before others can see it."""
    affect_half_life: Minutes = 60
    """Minutes in which a feeling drifts halfway back to its baseline."""
    plan_budget: Annotated[int, Field(ge=1, le=100_000)] = 200
    """How many facts a planner may try to bring about for one plan."""
    search_radius: Annotated[int, Field(ge=1, le=10_000)] = 12
    """How many of the nearest rooms a character will look through for something."""
    retry_after: Minutes = 30
    """Minutes before something that failed is tried again."""
    ask_again_after: Minutes = 720
    """Minutes before a character asks the same person, or searches the same room, again."""
    patience: Minutes = 240
    """Minutes with no way forward after which a goal fails, at middling confidence."""
    idle_minutes: Minutes = 40
    """About how long a character with nothing pressing waits before thinking again."""
    await_reply: Minutes = 3
    """Minutes for which a character waits for an answer to its question or request."""
    reply_within: Minutes = 10
    """Minutes after which a reply or a confession that is still owed is let go."""
    linger: Minutes = 4
    """Minutes for which a character stays after telling someone something."""
    patrol_pause: Minutes = 5
    """Minutes for which a patrol stays in each room of its round."""
    favour_lasts: Minutes = 30
    """Minutes for which a character waits where it was asked to, or neglects what it guards."""
    stay_for: Annotated[int, Field(ge=0, le=10**9)] = 3
    """Minutes for which a character stays after a player's last word to it. At 0 it comes and goes regardless."""
    wait_until_spoken_to: bool = False
    """Whether a player's long wait is cut short when someone speaks to them, or does something to them."""
    may_end_story: bool = False
    """Whether someone who plays this character can end the story by accusing, though its role is not "Player"."""
    stay_priority: Priority = 75
    """The priority of staying to talk. For anything more pressing, a character takes its leave."""
    confession_priority: Priority = 120
    """The priority of confessing a secret that has been broken."""
    answer_priority: Priority = 110
    """The priority of answering a question."""
    reply_priority: Priority = 105
    """The priority of replying to a greeting, a gift or a claim."""
    agenda_priority: Annotated[int, Field(ge=0, le=100)] = 45
    """The priority of keeping an agenda, beside that of goals."""
    errand_priority: Priority = 102
    """The priority of doing what one has agreed to. Goals go up to 100."""
    rest_priority: Priority = 70
    """The priority of resting when too tired for demands."""
    sleep_priority: Priority = 40
    """The priority of going to sleep when the agenda says so."""
    gossip_priority: Priority = 30
    """The priority of passing on news."""
    work_priority: Priority = 20
    """The priority of an agenda's activity, once there."""
    greeting_priority: Priority = 8
    """The priority of greeting a friend."""
    gossip_chance: Share = 0.8
    """The chance, at each opportunity, of passing news to someone liked or trusted."""
    gossip_by: Literal["talk", "message"] = "talk"
    """How news is passed on: by `talk` with friends who are present, or by `message`, with one chance a friend."""
    news_lasts: Minutes = 2880
    """Minutes for which something heard is worth passing on."""
    news_stale_after: Annotated[int, Field(ge=1)] = 3
    """How often one can have heard or told something before it is no longer news to talk of."""
    rumour_drift: Share = 0.0
    """The chance, each time that hearsay is passed on, that it comes out changed."""
    rent: Annotated[int, Field(ge=0, le=10**9)] = 1
    """What a day's living costs someone who has work, besides food. Those with savings spend more."""
    lean_chance: Share = 0.15
    """The chance, every four days, that someone's work falls off until the next four."""
    quarrel_chance: Share = 0.02
    """The chance that a chat turns into a quarrel, between two even-tempered people."""
    grudges_heal: Share = 0.08
    """The share of ill feeling that wears off in a day."""
    party_chance: Share = 0.012
    """The chance, each day, of deciding to hold a party. For the sociable it is three times that."""
    knows_map: bool = True
    """Whether a character knows every room's exits, or only those of rooms that it has lately seen."""
    knows_faces: bool = True
    """Whether a character knows everyone on sight, or knows strangers by their looks until it learns who they are."""
    knows_well_from: float = 0.5
    """Trust or affinity from which a character knows someone well enough to tell an impostor from them."""
    furtive: bool = False
    """Whether a character takes things only when unwatched, and lies about them."""
    decisions_kept: Annotated[int, Field(ge=1, le=100_000)] = 50
    """How many of its latest decisions a character keeps at hand. Older ones are read from the store."""
    checkpoint_every: Minutes = 1440
    """Ticks after which a store that keeps checkpoints is sure to get one. World-wide."""
