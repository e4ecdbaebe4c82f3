"""Putting the OpenAPI document in the form that client generators read best. What is sent does not change."""

from typing import Any

from aether.server.streaming import EVENTS, EventStream

Schema = dict[str, Any]


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _one_of_several_types(name: str) -> Schema:
    """Null, or else the named schema. Put any more plainly, NSwag picks one of its types and throws on the others."""
    return {"if": {"type": "null"}, "else": _named(name), "nullable": True}


_FACT_SCHEMAS: dict[str, Schema] = {
    "Fact": {
        "title": "Fact",
        "description": "Something that may be so. With no subject, `attribute` is a sentence.",
        "type": "object",
        "required": ["subject", "attribute"],
        "properties": {
            "subject": {"type": ["string", "null"]},
            "attribute": {"type": "string", "minLength": 1},
            "value": _one_of_several_types("FactValue"),
            "at": _one_of_several_types("FactTime"),
            "denied": {"type": "boolean", "default": False},
        },
    },
    "FactValue": {
        "title": "FactValue",
        "description": "A boolean, a number or a string. With none, the fact is a question.",
        "type": ["boolean", "number", "string"],
    },
    "FactTime": {
        "title": "FactTime",
        "description": "A world minute, or an array of the first and last of a span. With none, it is the present.",
        "oneOf": [{"type": "integer"}, {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}],
    },
}


def fit_for_generators(document: Schema) -> Schema:
    fit: Schema = _rewritten(document)
    fit["components"]["schemas"] = dict(sorted((fit["components"]["schemas"] | _FACT_SCHEMAS).items()))
    for name, schema in fit["components"]["schemas"].items():
        if "__" in name:  # two models have this title, and some generators name a class by it
            schema["title"] = name.split("__")[-2].title() + schema["title"]
    for operation in (each for methods in fit["paths"].values() for each in methods.values()):
        _describe_stream(operation["responses"])
    return fit


def _rewritten(part: Any) -> Any:
    if isinstance(part, list):
        return [*map(_rewritten, part)]
    if not isinstance(part, dict):
        return part
    if (
        isinstance(part.get("properties"), dict)
        and part["properties"].keys() == _FACT_SCHEMAS["Fact"]["properties"].keys()
    ):
        return _named("Fact") | {key: part[key] for key in ("description",) if key in part}
    return _simplified({key: _rewritten(each) for key, each in part.items()})


def _simplified(schema: Schema) -> Schema:
    """Some generators make an empty class of each `anyOf`, even if it only lets a string be null."""
    match schema:
        case {"anyOf": [{"type": str(kind)} as one, {"type": "null"}], **rest} if not {"enum", "const"} & one.keys():
            return {**one, "type": [kind, "null"], **rest}
        case {"anyOf": [{"$ref": _} | {"type": _} as one, {"type": "null"}], **rest}:
            return {"oneOf": [one, {"type": "null"}], **rest}
        case {"anyOf": [{"type": "string"}, {"type": "string"}]}:
            return {"type": "string", **schema}
    return schema


def _describe_stream(responses: Schema) -> None:
    """OpenAPI 3.1 has no word for what each event is, so this is the extension that stands for 3.2's."""
    if described := responses.pop(EVENTS, None):
        [content] = described["content"].values()
        stream = {"x-oai-itemSchema": content["schema"]}
        responses["200"].setdefault("content", {})[EventStream.media_type] = stream
