"""What a character perceived in a commit that was not its own turn.

It is told from the commit alone, so it reads the same however much later it is asked for.
"""

from collections.abc import Iterator
from itertools import groupby

from aether.core.clock import MINUTE
from aether.domain.presentation import PresentationStyle
from aether.domain.tables import OUTCOME, WorldTables, tables_of
from aether.journal.commits import Commit
from aether.mind.records import Episode
from aether.mind.tables import EPISODES
from aether.play.narration.narrate import Narrator
from aether.play.narration.wording import Wording


def told(say: Wording, commit: Commit, style: PresentationStyle) -> str:
    episodes = list(_episodes(tables_of(say.world), say.reader, commit))
    if not episodes:
        return ""
    narrator = Narrator(say, style)
    for _, together in groupby(episodes, key=lambda each: each.time // MINUTE):
        narrator.recount(list(together))
    return narrator.story.text


def ending(tables: WorldTables, commit: Commit) -> str:
    """The text of the ending, if this commit reached one."""
    reached = tables.journal.state.adopt_only(commit.changes, OUTCOME)
    return str(reached[-1][3].text) if reached and reached[-1][3] else ""


def _episodes(tables: WorldTables, reader: str, commit: Commit) -> Iterator[Episode]:
    """Those that were perceived. A memory that an author wrote, corrected or brought back was not."""
    new = (each for each in commit.changes if each[0].name == EPISODES.name and each[1][2] and reader in each[1][0])
    return (episode for _, _, _, episode in tables.journal.state.adopt(new) if episode.kind)
