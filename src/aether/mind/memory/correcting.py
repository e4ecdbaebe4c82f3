"""What becomes of a memory's evidence when the author changes its words."""

from aether.core.facts import Source, span_of
from aether.language.en.corrections import only_rewords
from aether.mind.indexes import SeqIndex
from aether.mind.records import Episode, Evidence
from aether.mind.tables import MindTables, stamp


def corrected(tables: MindTables, owner: str, episode: Episode, text: str) -> Episode:
    """Evidence is tied to its episode by `seq`, so a new one cuts the old evidence loose."""
    shelf, old_words = tables.evidence.shelves[owner], episode.perspective(owner)
    carried = {shelf.rows[each].stated for each in shelf.index("seq", SeqIndex).by_seq.get(episode.seq, ())}
    facts = tables.facts_in(owner, text)
    says_the_same = bool(carried) and (only_rewords(old_words, text) or carried <= set(facts))
    seq = episode.seq if says_the_same else tables.count("seq")
    known = {*carried, *tables.facts_in(owner, old_words)} if says_the_same else set()
    for fact in (each for each in facts if each not in known):
        kept, words = tables.kept(fact)
        held = tables.now if fact.at is None else min(tables.now, span_of(fact.at)[1])
        # A mind's evidence is in the order of `seq`, so what is added to an old memory cannot share its own.
        own_seq = tables.count("seq") if says_the_same else seq
        evidence = Evidence(own_seq, kept, Source.ASSUMED, 1.0, tables.now, held, (owner,), stamp(), text=words)
        tables.evidence.append((owner,), evidence._replace(backed=not says_the_same, standing="ruling"))
    texts = (("summary", tables.journal.text(text)),)
    return episode._replace(seq=seq, kind="", template="{summary}", cast=(), texts=texts)
