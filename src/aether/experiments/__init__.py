"""Many runs of one world, over seeds and settings."""

from aether.experiments.interventions import Intervention
from aether.experiments.results import Results
from aether.experiments.running import sweep
from aether.experiments.starts import Saved

__all__ = ["Intervention", "Results", "Saved", "sweep"]
