"""The keep of `hosted_house`, over HTTP."""

import json
from contextlib import contextmanager

from server_house import ok

from aether import Fact


def fact(*parts):
    return Fact(*parts)._asdict()


WALK = {"name": "walk_to", "achieves": [fact("?actor", "location", "?place")]}
TAKE = {
    "name": "take",
    "needs": [fact("?actor", "near", "?item")],
    "achieves": [fact("?item", "location", "?actor")],
    "wording": "{actor} [take/takes/took] {item}.",
}
HIDING = {
    "text": "{actor} [put/puts/put] the coin in the urn.",
    "actor": "ana",
    "facts": [fact("coin", "location", "urn")],
    "witnesses": ["ben"],
}


class ServedKeep:
    """Ben knows where the coin is, and wants it."""

    def __init__(self, client):
        self.client = client
        self.path = f"/worlds/{ok(client.post('/worlds', json={'hosted': True, 'seed': 3}))['id']}"
        for who in ("ana", "ben", "cy", "di"):
            self.post("characters", name=who.title(), id=who)
        for verb in (WALK, TAKE):
            self.post("verbs", **verb)
        self.post("observations", observations=[HIDING])
        self.want("ben", "Get the coin", "coin", "location", "ben")

    def send(self, route, key=None, /, **body):
        return self.client.post(f"{self.path}/{route}", json=body, headers={"Idempotency-Key": key} if key else {})

    def post(self, route, /, **body):
        response = self.send(route, **body)
        return None if response.status_code == 204 else ok(response)

    def items(self, route, **query):
        return ok(self.client.get(f"{self.path}/{route}", params=query))["items"]

    def want(self, who, description, *parts, **more):
        return self.post(f"minds/{who}/goals", description=description, want=fact(*parts), **more)

    def tick(self, **body):
        return self.post("ticks", **body)

    def resolve(self, intention, **how):
        return self.post(f"intentions/{intention['id']}/resolve", **how)

    def save(self, slot):
        return ok(self.client.put(f"{self.path}/slots/{slot}"))

    def believed(self, who, subject="coin", attribute="location"):
        held = [each["fact"] for each in self.items(f"minds/{who}/beliefs", status="active")]
        return next(
            (each["value"] for each in held if (each["subject"], each["attribute"]) == (subject, attribute)), None
        )

    @property
    def revision(self):
        return ok(self.client.get(self.path))["revision"]

    @contextmanager
    def following(self, client=None):
        """The stream's events as they come, as names and data. A comment has neither."""
        with (client or self.client).stream("GET", f"{self.path}/intentions/stream") as response:
            assert response.is_success
            yield _events(response.iter_lines())


def _events(lines):
    frame = {}
    for line in lines:
        if line:
            field, _, value = line.partition(":")
            frame[field] = value
        else:
            yield frame.get("event", "").strip(), json.loads(frame.get("data", "null"))
            frame = {}
