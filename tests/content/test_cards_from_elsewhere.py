"""Cards and lorebooks as other programs write them, and files that are made to do harm."""

import base64
import io
import json
import struct
import tracemalloc
import zipfile
import zlib

import pytest
from PIL import Image, PngImagePlugin

from aether import Aether, AetherValidationError
from aether.content.cards import add_card, card_of, give_lorebook, read_card, read_lorebook

ILSE = {"spec": "chara_card_v3", "data": {"name": "Ilse", "description": "Keeps the Gasthöf. 猫"}}
NOVELAI = {
    "lorebookVersion": 5,
    "entries": [
        {"text": "By six.", "keys": ["tide"], "enabled": True, "contextConfig": {"budgetPriority": 400}},
        {"text": "A coast.", "keys": [], "enabled": True, "forceActivation": True, "searchRange": 1000},
        {"text": "Wreckers.", "keys": ["lamp & rocks"], "enabled": True},
        {"text": "Off.", "keys": ["tide"], "enabled": False},
    ],
}


def picture(keyword, document, kind="tEXt", zipped=False, encode=lambda text: base64.b64encode(text.encode()).decode()):
    info, file = PngImagePlugin.PngInfo(), io.BytesIO()
    text = encode(json.dumps(document, ensure_ascii=False))
    info.add_itxt(keyword, text, "en", "card", zip=zipped) if kind == "iTXt" else info.add_text(keyword, text, zipped)
    Image.new("L", (1, 1)).save(file, "PNG", pnginfo=info)
    assert kind.encode() in file.getvalue()
    return file.getvalue()


def jpeg():
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    return file.getvalue()


def archive(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in {"card.json": json.dumps(ILSE), **files}.items():
            packed.writestr(name, content)
    return file.getvalue()


def reader(book, name="Ilse"):
    """What a text calls up, after a save and a reload."""
    aether = Aether()
    world = aether.create_world("Inn")
    give_lorebook(world, world.create_character(name, id="reader"), book, user="Robin")
    aether.save(world)
    loaded = Aether(aether.store).load_world(world.id)
    assert loaded.digest() == world.digest()
    return lambda text: loaded.characters["reader"].recall_pack(text).lore


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", picture("chara", ILSE, "zTXt", True)),
        ("a.png", picture("ccv3", ILSE, "iTXt")),
        ("a.png", picture("Chara", ILSE, "iTXt", True)),
        ("a.png", picture("chara", ILSE, "iTXt", encode=str)),
        ("a.jpeg", jpeg() + archive()),
        ("a.png", jpeg() + archive()),
    ],
    ids=range(6),
)
def test_a_card_loads_however_it_was_packed(write, name, content):
    assert read_card(write(content, name)).to_dict() == ILSE


def test_a_compressed_card_is_replaced_when_it_is_saved_over(write):
    path = write(picture("ccv3", ILSE, "zTXt", True), "a.png")
    read_card({"name": "Ilse", "description": "Edited."}).save(path)
    assert read_card(path).description == "Edited."


def test_a_char_name_card_loads_and_exports_under_the_usual_names(tmp_path):
    old = {"char_name": "Ilse", "char_persona": "Pale.", "world_scenario": "An inn.", "char_greeting": "Hi."}
    card = read_card(old | {"example_dialogue": "Ilse: No.", "description": ""})
    assert (card.name, card.description, card.scenario) == ("Ilse", "Pale.", "An inn.")
    assert (card.first_mes, card.mes_example, card.ignored) == ("Hi.", "Ilse: No.", [])
    card.save(tmp_path / "a.charx")
    assert read_card(tmp_path / "a.charx").to_dict()["data"]["name"] == "Ilse"


@pytest.mark.parametrize(
    ("text", "may_be"),
    [
        ("{{random:{{user}},{{char}}}}", {"Robin", "Ilse"}),
        (r"{{pick:a\,b}}", {"a,b"}),
        ("{{random::a,b::c}}", {"a,b", "c"}),
        ("{{roll:d2}}", {"1", "2"}),
        ("{{reverse:live}}{{hidden_key:crypt}}", {"evil"}),
        ("{{time}}", {"{{time}}"}),
    ],
)
def test_the_macros_of_v3(text, may_be):
    world = Aether().create_world("Inn")
    assert add_card(world, {"name": "Ilse", "description": text}, user="Robin").identity.background in may_be


def test_a_novelai_lorebook_loads_from_its_own_file_or_a_picture(write):
    for path in (write(json.dumps(NOVELAI), "a.lorebook"), write(picture("naidata", NOVELAI), "a.png")):
        lore = reader(path)
        assert (lore("The tide, the lamp"), lore("rocks by a lamp")) == (
            ["A coast.", "By six."],
            ["A coast.", "Wreckers."],
        )


def test_agnai_and_risuai_lorebooks_load():
    entries = [
        {"entry": "Late.", "keywords": ["book*"], "weight": 9, "priority": 1, "enabled": True},
        {"entry": "Early.", "keywords": ["?book", "shelf"], "weight": 1, "priority": 1, "enabled": True},
    ]
    lore = reader({"kind": "memory", "name": "Shelf", "entries": entries})
    assert [lore(text) for text in ("booking a shelf", "ebook", "notebook")] == [["Early.", "Late."], ["Early."], []]
    lore = reader({"type": "risu", "ver": 1, "data": [{"key": "tide, moon", "content": "By six.", "insertorder": 1}]})
    assert (lore("moon"), lore("sun")) == (["By six."], [])


EXPORTED = {"use_regex": True, "extensions": {"display_index": 0, "match_whole_words": None}}


@pytest.mark.parametrize(
    ("fields", "calls_up", "does_not"),
    [
        (EXPORTED | {"keys": ["C++"]}, "I write C++.", "a cat"),
        (EXPORTED | {"keys": ["Anna (the elder)"]}, "Anna (the elder) came", "Anna the elder"),
        (EXPORTED | {"keys": ["who?"]}, "but who?", "what"),
        (EXPORTED | {"keys": ["/{{char}} (sees|hears)/i"]}, "ilse sees", "Bram sees"),
        ({"use_regex": True, "keys": ["C++"]}, "I write C++.", "a cat"),
        ({"use_regex": True, "keys": ["Anna (the elder)"]}, "Anna (the elder) came", "Anna"),
        ({"use_regex": True, "keys": [":)"]}, "fine :)", "fine"),
        ({"key": ["king"], "matchWholeWords": False}, "liking", "kin"),
        ({"keys": ["king"], "extensions": {"match_whole_words": False}}, "liking", "kin"),
        ({"key": ["king"], "matchWholeWords": None}, "the king", "liking"),
        ({"keys": ["king"], "content": "@@additional_keys old, mad\nx"}, "mad king", "king"),
        ({"keys": ["king"], "content": "@@unknown\n@@@exclude_keys chess\nx"}, "king", "chess king"),
        ({"keys": ["king"], "content": "@@exclude_keys chess\n@@@dont_activate\nx"}, "king", "chess king"),
    ],
)
def test_keys_mean_what_they_meant_where_they_were_written(fields, calls_up, does_not):
    lore = reader({"entries": [{"content": "x"} | fields]})
    assert (lore(calls_up), lore(does_not)) == (["x"], [])


@pytest.mark.parametrize(
    ("mill", "weir", "by_mill", "by_weir"),
    [
        ({}, {"excludeRecursion": True}, ["By the weir."], ["Deep."]),
        ({}, {"extensions": {"exclude_recursion": True}}, ["By the weir."], ["Deep."]),
        ({"preventRecursion": True}, {}, ["By the weir."], ["Deep."]),
        ({}, {"delayUntilRecursion": 1}, ["By the weir.", "Deep."], []),
        ({}, {"scanDepth": 0}, ["By the weir.", "Deep."], []),
        ({}, {"probability": 0, "useProbability": True}, ["By the weir."], []),
        ({}, {"probability": 0, "useProbability": False}, ["By the weir.", "Deep."], ["Deep."]),
        ({"group": "water, works"}, {"group": "water"}, ["By the weir."], ["Deep."]),
    ],
)
def test_what_stops_one_entry_calling_up_another(mill, weir, by_mill, by_weir):
    entries = [{"key": ["mill"], "content": "By the weir."} | mill, {"key": ["weir"], "content": "Deep."} | weir]
    lore = reader({"entries": entries, "recursive_scanning": True})
    assert (lore("mill"), lore("weir")) == (by_mill, by_weir)


def test_world_info_that_uses_a_switch_of_recursion_is_recursive():
    entries = [{"key": ["mill"], "content": "By the weir."}, {"key": ["weir"], "content": "Deep."}]
    entries[1]["delayUntilRecursion"] = True
    assert reader({"entries": entries})("mill") == ["By the weir.", "Deep."]
    assert reader({"entries": entries, "recursive_scanning": False})("mill") == ["By the weir."]


def test_one_entry_of_a_group_wins():
    entries = [{"key": ["k"], "content": str(n), "group": "g", "order": n, "groupWeight": 100 - n} for n in (2, 1, 3)]
    assert reader({"entries": entries})("k") == ["1"]
    assert reader({"entries": [each | {"groupOverride": True} for each in entries]})("k") == ["3"]


def test_numbers_may_be_text_and_an_entry_may_ignore_the_budget():
    entries = [{"key": ["k"], "content": f"entry {n}.", "order": n} for n in ("9", "10")]
    book = {"entries": [*entries, {"key": ["k"], "content": "free " * 9, "ignoreBudget": True}], "token_budget": "3"}
    assert (reader(book)("k")[1:], read_lorebook(book).warnings) == (["entry 10."], [])


@pytest.mark.parametrize("excluded", [False, True])
@pytest.mark.parametrize("avatar", ["Ilse", "default_Ilse", "main_ilse_spec_v2"])
def test_an_entry_is_only_for_those_whom_its_filter_lets_in(avatar, excluded):
    book = {
        "entries": [{"constant": True, "content": "x", "characterFilter": {"names": [avatar], "isExclude": excluded}}]
    }
    assert [bool(reader(book, name)("hello")) for name in ("Ilse", "Ils")] == [not excluded, excluded]


def test_a_world_with_ordinary_lore_keeps_its_released_digest():
    entry = {"key": ["tide", "/ebb/i"], "content": "x", "excludeRecursion": False, "group": "", "probability": 100}
    world = Aether().create_world("Inn")
    add_card(world, {"name": "Ilse", "character_book": {"entries": [entry]}})
    assert world.digest() == "21b8141576c5dd5cd438fd207d9bcae897c38474f494a18012a6f2d92603d0fa"


def test_whatever_has_no_effect_is_named():
    entry = {
        "keys": ["k"],
        "content": "@@depth 4\n{{date}}",
        "extensions": {"sticky": 3, "probability": 50, "delay": 0},
    }
    data = {"name": "Ilse", "tags": ["a"], "extensions": {"world": "Coast"}, "system_prompt": "{{original}} Be brief."}
    book = {"entries": [entry], "scan_depth": 2}
    assert read_card({"spec": "chara_card_v2", "name": "Ilse", "data": data | {"character_book": book}}).ignored == [
        "extensions.world",
        "tags",
        "character_book.scan_depth",
        "character_book.entries[].extensions.probability",
        "character_book.entries[].extensions.sticky",
        "@@depth",
        "{{date}}",
    ]


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_lorebook, {"entries": []}, "holds no lore"),
        (read_lorebook, {"entries": [{"trigger": "k", "body": "x"}]}, r"no lore.*entries\[\].body"),
        (read_lorebook, {"name": "Ilse", "first_mes": "Hi.", "character_book": {"entries": []}}, "no lorebook"),
        (read_card, {"name": "Ilse", "bio": "Pale."}, "no description.*bio"),
        (read_card, jpeg(), "holds no card"),
    ],
    ids=range(5),
)
def test_a_file_that_yields_nothing_is_an_error(write, read, content, cause):
    with pytest.raises(AetherValidationError, match=cause):
        read(write(content if isinstance(content, bytes) else json.dumps(content), "a.json"))


@pytest.fixture(scope="module")
def gigabyte():
    """Compressed, and never whole in memory."""
    packer = zlib.compressobj()
    first = packer.compress(b"A" * 2**20) + packer.flush(zlib.Z_FULL_FLUSH)
    return first + (packer.compress(b"A" * 2**20) + packer.flush(zlib.Z_FULL_FLUSH)) * 1023


def peak_while_refused(path, cause):
    tracemalloc.start()
    try:
        with pytest.raises(AetherValidationError, match=cause):
            read_card(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("kind", "lead"), [(b"zTXt", b"chara\0\0"), (b"iTXt", b"chara\0\1\0\0\0")])
def test_a_compressed_chunk_is_unpacked_no_further_than_the_limit(write, gigabyte, kind, lead):
    plain, body = picture("note", ""), lead + gigabyte
    bomb = plain[:-12] + struct.pack(">I", len(body)) + kind + body + bytes(4) + plain[-12:]
    assert peak_while_refused(write(bomb, "a.png"), "limit of 32 MiB") < 150 * 2**20


@pytest.mark.parametrize(("stated", "cause"), [(2**30, "unpacks too large"), (10, "damaged")])
def test_a_zip_bomb_behind_a_jpeg_is_refused_whatever_size_it_states(write, stated, cause):
    bomb = bytearray(archive(filler=bytes(40 * 2**20)))
    struct.pack_into("<I", bomb, bomb.rindex(b"PK\1\2") + 24, stated)
    assert peak_while_refused(write(jpeg() + bomb, "a.jpeg"), cause) < 10 * 2**20


@pytest.mark.parametrize(
    "fields",
    [{"keys": ["k"], "content": "@@exclude_keys /(a|aa)+$/\nx"}, {"keys": ["/(?R)/"]}],
)
def test_a_pattern_that_never_ends_is_refused_wherever_it_is(fields):
    with pytest.raises(AetherValidationError, match="runaway"):
        read_lorebook({"entries": [{"content": "x"} | fields]})


def test_patterns_share_an_allowance_on_import_that_a_saved_card_is_spared(monkeypatch):
    card = {"name": "Ilse", "character_book": {"entries": [{"keys": ["/k/"], "content": "x"}]}}
    world = Aether().create_world("Inn")
    ilse = add_card(world, card)
    monkeypatch.setattr("aether.content.cards.keys.TRIAL_SECONDS", 0)
    with pytest.raises(AetherValidationError, match="together take longer"):
        read_card(card)
    assert card_of(world, ilse).to_dict() == card


def test_many_slow_patterns_cost_one_allowance_and_words_still_match(caplog, monkeypatch):
    entries = [{"keys": [f"/zz(a|aa)+{n}?$/"], "content": "never"} for n in range(50)]
    lore = reader({"entries": [*entries, {"keys": ["tide"], "content": "By six."}]})
    monkeypatch.setattr("aether.mind.lorebooks.ALL_PATTERNS_SECONDS", 0.01)
    assert lore(f"tide zz{'a' * 80}!") == ["By six."]
    assert [("together" in each.message) for each in caplog.records] == [False, True]
