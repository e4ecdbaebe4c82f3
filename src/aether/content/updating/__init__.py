"""Applying a changed scenario to a game in progress.

`outline` cuts a scenario into parts, and `baseline` keeps a hash of each. `revision` compares the file with that, and
`merge` with the state of play. `fingerprints` tells that a file has not changed without any of those being imported.
"""
