"""Fail unless every runtime dependency's lower bound is a version in one of the given `pip freeze` listings.

One dependency can hold another above its bound, and that bound would then never be tried.
"""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
runtime = [*project["dependencies"], *(each for name in Requirement(extras["all"][0]).extras for each in extras[name])]
pins = [line.split("==") for listing in sys.argv[1:] for line in Path(listing).read_text().split()]

untried = []
for requirement in map(Requirement, runtime):
    tried = min(Version(version) for name, version in pins if name == canonicalize_name(requirement.name))
    if tried not in [Version(each.version) for each in requirement.specifier if each.operator == ">="]:
        untried.append(f"{requirement}: the lowest that installs is {tried}. Make that its bound in pyproject.toml.")
sys.exit("\n".join(untried) or None)
