"""An evening of posts, answered with the replies that a capable model wrote. Both are model-written."""

import json

from voice_house import EVENING, Scene

ANSWERS = {
    "where did you grow up?": "Trieste",
    "What happened to your husband": "Marigold",
    "why is this place called": "1788",
    "where is my sister Ana?": "Lisbon",
    "where does Ana live now?": "Porto",
    "have you seen this before?": "Never before",
}


def test_every_post_takes_a_turn_and_every_reply_is_shown_and_remembered():
    scene, replies = Scene(), json.loads((EVENING / "replies.json").read_text(encoding="utf-8"))["replies"]
    answered = set()
    for post in (EVENING / "posts.txt").read_text(encoding="utf-8").splitlines():
        result = scene.post(post, *replies)
        del replies[: len(scene.prompts)]
        assert result.took_turn and not result.report.model.fallbacks and '"say"' not in result.text
        assert "?" not in post or "OOC" in post or result.dialogue[-1].character_id != "player"
        answered |= {question for question, answer in ANSWERS.items() if question in post and answer in result.text}
    assert answered == ANSWERS.keys() and replies == []
    assert "Porto" in scene.post("think about Ana").text
