"""Whom someone is in conversation with."""

from itertools import islice

from aether.mind.memory.memory import newest_first
from aether.play.scope import Scope

MEMORIES_CONSIDERED = 30


def partner_of(scope: Scope) -> str | None:
    """Whoever, of those who are here and awake, it last spoke to, or else was last spoken to by."""
    awake = [who for who in scope.people if not scope.is_senseless(who)]
    lately = [each for _, each in islice(newest_first(scope.tables, scope.actor), MEMORIES_CONSIDERED)]
    talk = [each for each in lately if "words" in dict(each.texts) and scope.actor in each.participants]
    own_first = sorted(talk, key=lambda each: not each.is_deed_of(scope.actor))
    taken_for = scope.tables.identities(scope.actor).of
    return next((who for each in own_first for who in map(taken_for, each.participants) if who in awake), None)
