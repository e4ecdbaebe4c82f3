"""How many of a fresh player's commands for the manor are understood, with no model. It prints each with its reply.

Usage: typed_english.py ordinary|mixed|rare
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from typed_house import is_understood, lines, played

if __name__ == "__main__":
    results = list(played(lines(sys.argv[1])))
    for line, result in results:
        mark, deeds = "" if is_understood(result) else "REFUSED ", ",".join(result.trace.steps)
        print(f"{mark}{line.typed} [{deeds}] {' '.join(result.text.split())[:150]}")
    print(f"{sum(not is_understood(result) for _, result in results)} of {len(results)} were refused.")
