"""An engine for worlds whose characters know only what they saw, were told or worked out."""

from typing import TYPE_CHECKING

from aether.lazy import late_exports

if TYPE_CHECKING:
    from aether import ai as ai
    from aether.aether import Aether
    from aether.ai.client import ModelLimits
    from aether.ai.recording import Recording
    from aether.ai.semantic_state import SemanticFact, SemanticState, SemanticValidator
    from aether.core.facts import BeliefStatus, Fact, Source
    from aether.core.settings import Settings
    from aether.domain.actions import Action, WorldAction
    from aether.domain.character import Character
    from aether.domain.events import WorldActionEvent, WorldEvent
    from aether.domain.guises import Disguise
    from aether.domain.intentions import Intention
    from aether.domain.presentation import (
        InteractOptions,
        PresentationCallbacks,
        PresentationChunk,
        PresentationStyle,
        SceneSummary,
    )
    from aether.domain.records import Effect, Work
    from aether.domain.session import Session
    from aether.domain.things import Item, Location, Passage
    from aether.domain.world import World
    from aether.engine.compact import Compaction
    from aether.engine.tick import TickReport
    from aether.errors import (
        AetherError,
        AetherValidationError,
        DamagedSaveError,
        DuplicateError,
        NotFoundError,
        ObservationError,
        RepositoryError,
        RuleError,
        StaleWorldError,
        TickError,
        UnknownActionError,
        UnknownEventError,
    )
    from aether.errors import ModuleNotFoundError as ModuleNotFoundError  # not in __all__: it would hide Python's
    from aether.hosted.observations import Observation
    from aether.hosted.slots import Slot
    from aether.modules.base import AetherModule
    from aether.play.transcript.entries import Transcript, TranscriptEntry
else:
    __getattr__, __dir__ = late_exports(
        __name__,
        {
            "aether.aether": "Aether",
            "aether.ai.client": "ModelLimits",
            "aether.ai.recording": "Recording",
            "aether.ai.semantic_state": "SemanticFact SemanticState SemanticValidator",
            "aether.core.facts": "BeliefStatus Fact Source",
            "aether.core.settings": "Settings",
            "aether.domain.actions": "Action WorldAction",
            "aether.domain.character": "Character",
            "aether.domain.events": "WorldActionEvent WorldEvent",
            "aether.domain.presentation": (
                "InteractOptions PresentationCallbacks PresentationChunk PresentationStyle SceneSummary "
            ),
            "aether.domain.guises": "Disguise",
            "aether.domain.records": "Effect Work",
            "aether.domain.session": "Session",
            "aether.domain.things": "Item Location Passage",
            "aether.domain.world": "World",
            "aether.engine.compact": "Compaction",
            "aether.engine.tick": "TickReport",
            "aether.errors": (
                "AetherError AetherValidationError DamagedSaveError DuplicateError NotFoundError "
                "RepositoryError StaleWorldError TickError UnknownActionError UnknownEventError ModuleNotFoundError "
                "ObservationError RuleError"
            ),
            "aether.domain.intentions": "Intention",
            "aether.hosted.observations": "Observation",
            "aether.hosted.slots": "Slot",
            "aether.modules.base": "AetherModule",
            "aether.play.transcript.entries": "Transcript TranscriptEntry",
        },
    )

__all__ = [
    "Action",
    "Aether",
    "AetherError",
    "AetherModule",
    "AetherValidationError",
    "BeliefStatus",
    "Character",
    "Compaction",
    "DamagedSaveError",
    "Disguise",
    "DuplicateError",
    "Effect",
    "Fact",
    "Intention",
    "InteractOptions",
    "Item",
    "Location",
    "ModelLimits",
    "NotFoundError",
    "Observation",
    "ObservationError",
    "Passage",
    "PresentationCallbacks",
    "PresentationChunk",
    "PresentationStyle",
    "Recording",
    "RepositoryError",
    "RuleError",
    "SceneSummary",
    "SemanticFact",
    "SemanticState",
    "SemanticValidator",
    "Session",
    "Settings",
    "Slot",
    "Source",
    "StaleWorldError",
    "TickError",
    "TickReport",
    "Transcript",
    "TranscriptEntry",
    "UnknownActionError",
    "UnknownEventError",
    "Work",
    "World",
    "WorldAction",
    "WorldActionEvent",
    "WorldEvent",
]
