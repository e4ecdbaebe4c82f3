"""Coming by a thing that is for sale: with one's own money, or with a friend's."""

from aether.agency.cooldowns import Cooldown
from aether.agency.planner.drafts import Draft, Planning
from aether.agency.view.mind_view import MindView
from aether.core.facts import BELONGS_TO, LOCATION, Fact
from aether.engine.faculties import NEAR
from aether.engine.roles import Role

BARGAINED = Cooldown("bargained")
BORROWED = Cooldown("borrowed")


def seller_to_pay(view: MindView, item: str) -> str | None:
    """Whom it must pay for a thing that it knows to be for sale. The furtive pay nobody."""
    if view.price_of(item) is None or view.settings.furtive or not view.verb(Role.BUY):
        return None
    seller = view.believed(item, BELONGS_TO) or view.believed(item, LOCATION)
    return str(seller) if seller != view.id and view.kind(seller) == "character" else None


def by_buying(planner: Planning, item: str, seller: str, start: Draft) -> Draft | None:
    view, mark = planner.view, BARGAINED.of(item)
    shortfall = (view.price_of(item) or 0) - view.money
    if shortfall > 0:
        return _by_borrowing(planner, shortfall, start)
    if view.tried(mark):
        return None
    # What lies in a shop is bought there, so a buyer waits for the seller and does not go looking.
    in_the_shop = seller not in view.holders(item)
    draft = planner.achieve(Fact(view.id, NEAR, item if in_the_shop else seller), start)
    if draft is None or draft.open_ended:
        return draft
    if not draft.steps and seller not in view.company:
        return None
    step = view.step(Role.BUY, item=item, person=seller)._replace(marks=(mark,), mark_minutes=view.settings.patience)
    return draft.then(step, Fact(item, LOCATION, view.id))


def _by_borrowing(planner: Planning, amount: int, start: Draft) -> Draft | None:
    view = planner.view
    for friend in view.friends() if planner.sociable and view.verb(Role.BORROW_MONEY) else ():
        if view.believed(friend, LOCATION) and not view.tried(mark := BORROWED.of(friend)):
            draft = planner.achieve(Fact(view.id, NEAR, friend), start)
            if draft and not draft.open_ended:
                return draft.then(view.step(Role.BORROW_MONEY, person=friend, amount=amount)._replace(marks=(mark,)))
    return None
