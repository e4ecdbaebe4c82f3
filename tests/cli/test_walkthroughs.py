"""`aether test`."""

import json
import re
import shlex
from pathlib import Path

import pytest
from fault_tools import LONG

from aether.content import check_scenario, scenario_schema
from aether.content.scenario.reader import read_scenario

PAGE = (Path(__file__).parents[2] / "docs/walkthroughs.md").read_text(encoding="utf-8")
CHAPEL = re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
THE_WORLD = CHAPEL.partition("walkthroughs:")[0]
TO_THE_END = "take key, unlock door, north, take chalice"


@pytest.fixture
def tested(cli):
    def run(walkthroughs, *options, world=THE_WORLD):
        Path("chapel.yaml").write_text(f"{world}walkthroughs: {walkthroughs}\n", encoding="utf-8")
        return cli("test", "chapel.yaml", *options)

    return run


@pytest.fixture
def difference(tested):
    """What was expected and what was found, or None if the steps pass."""

    def of(steps, **world):
        ran = tested(f"[{{seeds: 1, steps: [{steps}]}}]", "--json", **world)
        assert ran.out, ran.err
        failures = json.loads(ran.out)["walkthroughs"][0]["failures"]
        assert ran.status == len(failures)
        return (failures[0]["expected"], failures[0]["found"]) if failures else None

    return of


@pytest.mark.parametrize(("world", "unreached"), [("manor", 0), ("heist", 2)])
def test_the_bundled_stories_pass_their_own_and_reach_nearly_everything(cli, world, unreached):
    report = cli("test", world, "--json", *([] if LONG else ["--seeds", 1])).data
    assert len(report["walkthroughs"]) > 10
    assert [each for each in report["walkthroughs"] if each["failures"]] == []
    assert len(report["not_reached"]) <= unreached, report["not_reached"]


def test_the_manual_shows_what_is_printed(cli):
    passing, failing = re.findall(r"```console\n(?:\$.*?\n)?(.*?)```", PAGE, re.DOTALL)
    Path("chapel.yaml").write_text(CHAPEL, encoding="utf-8")
    assert cli("test", "chapel.yaml") == (0, passing, "")
    Path("chapel.yaml").write_text(CHAPEL.replace("key, location, visitor", "key, location, nave"), encoding="utf-8")
    ran = cli("test", "chapel.yaml")
    assert ran.status == 1
    assert ran.out.startswith(failing)
    assert "ok      the patient way" in ran.out
    again = cli(*shlex.split(re.search("For the whole game: aether (.*)", ran.out)[1]))
    assert again.status == 1
    assert "You are in the Nave" in again.out
    assert "(with 1 of 1 seed)" in again.out


@pytest.mark.parametrize(
    "steps",
    [
        "{shown: You are in the nave, not_shown: [sex, ton], ended: false}",
        "take key, {shown: ['PICK UP  the', '\"That goes back']}, look, {not_shown: goes back}",
        "{type: xyzzy, understood: false}, {type: take unicorn, understood: false, shown: no such thing}",
        "{type: north, refused: true}",
        "{type: 'take key; xyzzy', understood: false}",
        "'look; look; look; look; look; look; look; take key', {expect: [iron key, location, '?me']}",
        "take key, {expect: {thinks: [sexton, visitor], fact: [iron key, location, visitor]}}",
        "{expect_not: [{thinks: visitor, fact: [chalice, location]}, {fired: mind the key, who: sexton}]}",
        "{expect: [[chalice, location, '?room'], ['?room', kind, location]], expect_not: [sexton, location, '?room']}",
        "{until: [sexton, location, nave], expect: {clock: {before: '08:01'}}}",
        "{until: [sexton, location, vestry], shown: picks up the iron key}",
        "{type: examine sexton, until: {clock: {after: '08:03'}}, not_shown: You wait}",
        f"[[{TO_THE_END}]], {{won: over the wall, expect: {{fired: sacrilege}}}}",
        f"{TO_THE_END}, {{ended: true}}",
    ],
)
def test_what_is_so_passes(difference, steps):
    assert difference(steps) is None


@pytest.mark.parametrize(
    ("steps", "expected", "found"),
    [
        ("xyzzy", "the line is understood", "is not a command here"),
        ("'take key; xyzzy'", "the line is understood", "is not a command here"),
        ("{type: xyzzy, refused: true}", "the line is understood, and refused", "is not a command"),
        ("north", "the line is carried out", "it was refused: “The vestry door is locked.”"),
        ("{type: look, understood: false}", "the line is not understood", "it was understood"),
        ("{type: take key, refused: true}", "the line is refused", "it was carried out"),
        ("{type: north, refused: barred}", "a refusal with the words “barred”", "door is locked"),
        ("{type: look, shown: chalice}", "“chalice” is shown", "it was not"),
        ("{type: look, not_shown: Sexton}", "“Sexton” is not shown", "The Sexton is here"),
        ("{expect: [chalice, location, nave]}", "[chalice, location, nave]", "[chalice, location, vestry]"),
        ("{expect: [chalice, polished, true]}", "[chalice, polished, true]", "[chalice, polished] has no value"),
        ("{expect_not: [chalice, location]}", "it is not so that [chalice, location]", "[chalice, location, vestry]"),
        (
            "{expect: {thinks: visitor, fact: [chalice, location, vestry]}}",
            "Visitor believes [chalice, location, vestry]",
            "Visitor believes nothing about [chalice, location]",
        ),
        (
            "take key, {expect: {thinks: [sexton, visitor], fact: [iron key, location, nave]}}",
            "the Sexton thinks that Visitor believes [iron_key, location, nave]",
            "the Sexton thinks that Visitor believes [iron_key, location, visitor]",
        ),
        (
            "{expect: [[chalice, location, '?room'], [sexton, location, '?room']]}",
            "[sexton, location, vestry] (where ?room = vestry)",
            "[sexton, location, nave]",
        ),
        (
            "{expect: {tie: '?me', who: sexton, trust: {above: 0.5}}}",
            "the trust of the Sexton toward Visitor is above 0.5",
            "the trust of the Sexton toward Visitor is 0",
        ),
        ("{expect: {holds: chalice, who: visitor}}", "Visitor holds the chalice", "Visitor holds nothing"),
        (
            "{until: [sexton, location, vestry], within: 3}",
            "within 3 minutes, [sexton, location, vestry]",
            "after 3, [sexton, location, nave]",
        ),
        ("{type: look, until: [sexton, location, vestry]}", "within 60 minutes, [sexton, location, vestry]", "nave"),
        ("{won: true}", "the story is won", "it has not ended"),
        (f"{TO_THE_END}, {{lost: true}}", "the story is lost", "it was won: “You are over the wall by nine.”"),
        (f"{TO_THE_END}, {{won: gate}}", "the story is won, with the words “gate”", "over the wall"),
        (f"{TO_THE_END}, {{ended: false}}", "the story has not ended", "it was won"),
        (TO_THE_END, "the story goes on", "it was won"),
        (f"{TO_THE_END}, south", "“south” can be typed", "already over"),
        ("{expect_not: {fired: sacriledge}}", "`fired` names a rule or a trigger: “sacriledge”", "none of that name"),
        ("{expect_not: {fired: mind the key}}", "`fired` names a rule or a trigger: “mind the key”", "a mind rule"),
    ],
)
def test_what_is_not_so_fails_with_the_difference(difference, steps, expected, found):
    told = difference(steps)
    assert told[0] == expected
    assert found in told[1]


def test_waiting_needs_a_verb_for_it(tested):
    world = "name: Still\nmodules: [navigation]\ncharacters: [{name: Ann, role: Player}]\n"
    assert "needs `time` under `modules`" in tested("[{steps: [{until: [ann, old, true]}]}]", world=world).out


def test_rules_that_never_settle_fail_the_walkthrough_and_not_the_command(difference):
    endless = THE_WORLD + "".join(
        f"  - {{when: [[iron key, location, visitor], [chalice, lit, {lit}]], then: {{set: [chalice, lit, {to}]}}}}\n"
        for lit, to in (("false", "true"), ("true", "false"))
    )
    expected, found = difference("take key", world=endless)
    assert expected == "the turn is played"
    assert "setting each other off" in found


@pytest.mark.parametrize(
    ("walkthroughs", "problem"),
    [
        ("look", "walkthroughs: Expected a list"),
        ("[look]", "Expected a mapping with `name` and `steps`"),
        ("[{name: a}]", "steps: Expected a list of lines"),
        ("[{steps: [look], seed: 2}]", "Did you mean 'seeds'?"),
        ("[{steps: [look], seeds: 0}]", "Expected a number from 1 to 1,000"),
        ("[{steps: [look], as: Sextn}]", "There is no character 'Sextn'. Did you mean"),
        ("[{steps: [look], after: later}, {name: later, steps: [look]}]", "No walkthrough above this one"),
        ("[{name: a, steps: [look]}, {name: a, steps: [look]}]", "already called 'a'"),
        ("[{steps: [look, {type: look, shows: x}]}]", "steps[1].shows: Unknown key 'shows'. Did you mean 'shown'?"),
        ("[{steps: [{type: Sexton, follow me}]}]", "put quotes round text that holds a comma"),
        ("[{steps: [{say this: now}]}]", "Put quotes round a line that holds a colon"),
        ("[{steps: [~]}]", "Expected some text, not nothing"),
        ("[{steps: [{}]}]", "A step needs a line"),
        ("[{steps: [{type: look, shown: }]}]", "would test nothing"),
        ("[{steps: [{expect: []}]}]", "would test nothing"),
        ("[{steps: [{refused: true}]}]", "`refused` goes with `type`"),
        ("[{steps: [{won: true, lost: true}]}]", "not both"),
        ("[{steps: [{won: false}]}]", "Say what is expected instead"),
        ("[{steps: [{expect: [chalice, location, vestery]}]}]", "Did you mean"),
        ("[{steps: [{until: [sexton, location, vestry], within: 99999}]}]", "from 1 to 14,400"),
        (f"[{{steps: [&a [{'z, ' * 100}], {'*a, ' * 100}]}}]", "10,100 steps, and the limit is 10,000"),
    ],
)
def test_a_mistake_is_told_with_its_line_and_stops_no_game(tested, cli, walkthroughs, problem):
    ran = tested(walkthroughs)
    assert (ran.status, ran.out) == (1, "")
    assert problem in ran.err
    assert "line 13: walkthroughs" in ran.err
    assert cli("check", "chapel.yaml").err == ran.err
    assert cli("play", "chapel.yaml").status == 0


def test_every_mistaken_step_is_told_at_once(tested):
    assert "has 2 problems" in tested("[{steps: [{shwn: a}, look, {won: false}]}]").err


def test_with_none_it_fails_and_shows_one_that_works(tested, cli):
    ran = tested("[]")
    assert ran.status == 1
    example = ran.err.partition("walkthroughs:")[2]
    assert tested(example).status == 0


def test_it_lists_what_was_not_reached(tested):
    world = THE_WORLD.replace(
        "triggers:",
        "  - {name: no errands, on: {requested: anything}, then: {refuse: I am busy.}}\n"
        "  - {name: demand one's own back, enabled: false}\n"
        "triggers:\n"
        "  - {when: [iron key, location, '?x'], then: {schedule: [{end: '{x} is late.', won: false}], after: 500}}",
    )
    ran = tested("[{steps: ['Sexton, follow me']}]", world=world + "endings: [{text: Wrong., won: false}]\n")
    assert ran.status == 0
    assert [" ".join(line.split()) for line in ran.out.splitlines()[2:]] == [
        "No walkthrough reached",
        "line 10 rule mind the key",
        "line 15 trigger sacrilege",
        "line 14 ending lost: “{x} is late.”",
        "line 15 ending won: “You are over the wall by nine.”",
        "line 16 ending lost: “Wrong.”",
        "",
        "Reached 1 of 2 rules, 1 of 2 triggers and 0 of 3 endings.",
        "1 walkthrough passed.",
    ]
    late = tested("[{steps: [{type: wait 600, lost: is late}]}]", "--json", world=world).data
    assert "{x} is late." not in [each["name"] for each in late["not_reached"]]


def test_choosing_walkthroughs_seeds_and_players(tested):
    three = """
      - {name: as the sexton, as: Sexton, seeds: [4, 9], steps: [take key, {expect: [iron key, location, sexton]}]}
      - {name: and on, after: as the sexton, steps: [unlock door]}
      - {name: anyone, steps: [take key, {expect: [iron key, location, visitor]}]}"""

    def seeds(*options):
        return [each["seeds"] for each in tested(three, "--json", *options).data["walkthroughs"]]

    assert seeds() == [[4, 9], [4, 9], [0, 1, 2]]
    assert seeds("anyone", "--seeds", "5-6") == [[5, 6]]
    assert tested(three, "anyone", "--json").data["not_reached"] is None
    assert "FAILED  anyone" in tested(three, "--as", "sexton").out
    assert "Did you mean 'anyone'?" in tested(three, "anyon").err
    for bad in ("0", "1001", "9-3", "many", "999999999999999"):
        assert tested(three, "--seeds", bad).err.startswith("--seeds")


def test_a_failure_names_only_the_seeds_that_fail(tested):
    world = THE_WORLD.replace("the, location: Nave", "the, location: Nave, lines: {no_idea: 'Heads.|Tails.'}")
    ran = tested("[{seeds: 8, steps: [{type: ask sexton about moon, shown: Heads}]}]", "--json", world=world)
    failures = json.loads(ran.out)["walkthroughs"][0]["failures"]
    assert 0 < len(failures) < 8
    assert all("Tails" in each["turns"][-1]["text"] and each["line"] == "line 13" for each in failures)


def test_it_plays_as_aether_play_does(cli):
    turns = cli("test", "manor", "kindness", "--seeds", 1, "--transcript", "--json").data["walkthroughs"][0]["turns"]
    played = cli("play", "manor", typed="\n".join(turn["typed"] for turn in turns[1:])).out
    assert len(turns) > 20
    assert all(f"> {turn['typed']}\n{turn['text']}" in played for turn in turns[1:])


def test_text_stays_text(tested):
    ran = tested('[{name: "\\e[2J[bold]", steps: ["\\e[31mred"]}]')
    assert "\x1b" not in ran.out
    assert "\\x1b[2J[bold]" in ran.out


def test_the_normal_form_keeps_them_and_fits_the_schema(cli):
    Path("normal.json").write_text(json.dumps(normal := check_scenario("manor")))
    assert check_scenario("normal.json") == normal
    assert cli("test", "normal.json", "whole case", "--seeds", 1).status == 0
    pytest.importorskip("jsonschema").validate(normal, scenario_schema())


def test_no_save_holds_them_and_nothing_but_test_and_check_reads_them(tested, cli):
    tested("[{name: shibboleth, steps: [look]}]")
    assert read_scenario("chapel.yaml")[0].walkthroughs == []
    Path("bare.yaml").write_text(THE_WORLD, encoding="utf-8")
    digests = {cli("run", name, "--ticks", 1, "--json").data["digest"] for name in ("chapel.yaml", "bare.yaml")}
    assert len(digests) == 1
    assert cli("play", "chapel.yaml", "--save", "game.db", typed="look").status == 0
    assert b"shibboleth" not in Path("game.db").read_bytes()
