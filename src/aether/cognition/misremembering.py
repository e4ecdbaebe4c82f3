"""A rumour changing in one mind. Whoever passes it on in its new form believes what it says."""

from aether.core.clock import MINUTE
from aether.core.facts import Fact, Source
from aether.journal.tables import pair
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.slips import Drift, Slip
from aether.mind.beliefs.trail import Trail
from aether.mind.memory.outliving import keep_the_gist
from aether.mind.tables import MindTables


def misremember(tables: MindTables, owner: str, heard: Fact, recalled: Fact, drift: Drift) -> None:
    holding = Believer(Trail(tables, owner)).holding(heard)
    if holding is None:
        return
    basis, seq = holding.basis, tables.count("seq")
    changed = basis._replace(seq=seq, confidence=holding.confidence, learned=tables.now, backed=True)
    if drift == "source":
        changed = changed._replace(tellers=basis.tellers[-1:])
    elif drift == "hedge":
        changed = changed._replace(tellers=(), source=Source.ASSUMED, hedged=False)
    else:
        changed = changed._replace(fact=recalled)
    withdrawn = changed._replace(fact=basis.fact, tellers=(), audience=(owner,), standing="retraction")
    for evidence in (withdrawn, changed):
        tables.evidence.append((owner,), evidence)
    tables.slips.set(pair(owner, str(seq)), Slip(drift, basis.seq, basis.fact, basis.tellers))
    # No memory stands behind it, since nobody recalls getting it wrong.
    keep_the_gist(tables, owner, seq, 0, since=tables.now + tables.settings(owner).news_lasts * MINUTE)
