"""What a character would do now, drawn with what stands in the way of the rest."""

from aether import Character
from aether.cli.screen import Branch, styled
from aether.insight.idleness.outlook import Outlook
from aether.insight.idleness.prospects import Prospect
from aether.insight.idleness.wording import summary
from aether.language.en.decisions import CHOSEN
from aether.language.en.times import moment


def drawn(who: Character, outlook: Outlook, instead: str | None) -> Branch:
    below = [*map(Branch, outlook.circumstances)]
    if instead and outlook.prospects and not outlook.words_fit:
        below.append(Branch(f"No goal, duty or habit has the words {instead!r}. These are all that there are."))
    heading = styled((summary(who, outlook), "bold"), (f"  ({moment(outlook.minute)})", "dim"))
    return Branch(heading, [*below, *map(_prospect, outlook.prospects)])


def _prospect(prospect: Prospect) -> Branch:
    score = ": " if prospect.score is None else f"  (score {prospect.score:.0f}): "
    outcome = prospect.outcome, "green" if prospect.outcome == CHOSEN else "yellow"
    return Branch(styled(prospect.motive, (score, "dim"), outcome), [*map(Branch, prospect.because)])
