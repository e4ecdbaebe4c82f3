"""What is left of a sale."""

from aether.modules.base import Component

LAST_PRICES: Component[int] = Component("trade.last_prices", int)
"""By item: how it was marked when it was last sold. It is no longer for sale, but a dealer can tell its worth."""
DEALERS: Component[bool] = Component("trade.dealers", bool)
"""Those who have sold wares, and so keep shop even when the shelves are bare."""
