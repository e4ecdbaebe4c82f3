"""Every behavioural constant. A world sets them for all, and a character may have its own."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]
Minutes = Annotated[int, Field(ge=1, le=10**9)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)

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
    """Minutes between the looks that keep a room fresh in mind, when old evidence also goes cold. World-wide."""
    overhearing: bool = True
    """Whether speech carries through an open door. World-wide."""
    overheard_certainty: Share = 0.8
    """How sure one is of words heard from the next room."""

    stranger_credence: Share = 0.6
    """Confidence in the word of someone neither trusted nor distrusted."""
    trust_weight: Share = 0.35
    """Credence gained at trust 1, and lost at trust -1."""
    suspicion_weight: Share = 0.2
    """Credence lost at suspicion 1."""
    trusted_from: float = 0.3
    """Trust from which a teller counts as trusted."""
    rumour_retention: Share = 0.88
    """The share of confidence that survives each retelling."""
    lie_trust_loss: Annotated[float, Field(ge=0)] = 0.5
    """Trust lost for a caught lie."""
    lie_suspicion_gain: Annotated[float, Field(ge=0)] = 0.5
    """Suspicion gained for a caught lie."""
    liar_discount: Share = 0.6
    """What the word of someone caught lying still counts for."""
    talk_warmth: Share = 0.01
    """Trust and affinity gained by a word in person. A whisper, evidence or a gift is worth three."""
    talk_warmth_limit: Share = 0.4
    """Trust and affinity past which mere talk adds no more."""
