"""What `aether check` notes in a scenario that loads. See docs/checking.md.

`forecast` supposes that all that could happen does, until nothing more can. What is left over is certain never to.
`map_findings` and `story_findings` list that, and `causes` keeps the roots. `cautions` and `slips` are of what is
merely unlikely to be meant. `review` gathers them all.
"""
