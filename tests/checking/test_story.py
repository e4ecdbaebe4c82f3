"""Rules, triggers, goals and endings that can come to nothing."""

import pytest

INN = """
locations: [{name: Bar, exits: {up: Loft}}, {name: Loft}]
characters:
  - {name: Vesper, role: Player, location: Bar, factions: [thieves]}
  - {name: Oda, location: Bar, factions: [guild], personality: {traits: [timid]}, goals: [GOAL]}
  - {name: Brandt, location: Loft}
items:
  - {name: lamp, location: Bar, properties: {lit: false}, effects: [{sets: [[lamp, lit, true]]}]}
  - {name: statue, location: Loft, portable: false, facts: [[brandt, thief, true]]}
"""
SAY, TELL = "then: {say: Oh.}", "then: {tell: Oh.}"
MUTE = "modules: [inventory, navigation, detective, mystery]\n"


@pytest.fixture
def inn(notes):
    return lambda more="", goal="Idle": notes(INN.replace("GOAL", goal) + more)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (
            f"rules: [{{when: [['?x', theif, true]], {SAY}}}]",
            "concludes 'theif', nor is it under `attributes`. Did you mean 'thief'?",
        ),
        (
            f"{MUTE}rules: [{{when: [[oda, thief, true]], {SAY}}}]",
            "never fire: nothing states, sets or concludes [oda, thief, true]",
        ),
        (
            f"{MUTE}rules: [{{on: {{asked: lamp}}, {SAY}}}]",
            "on: The rule 'rule 1' can never fire: `asked` needs `dialogue`",
        ),
        (f"{MUTE}rules: [{{on: {{requested: anything}}, then: {{refuse: true}}}}]", "`requested` needs `requests`"),
        (
            f"rules: [{{who: thieves, on: {{asked: lamp}}, {SAY}}}]",
            "who: The rule 'rule 1' can never fire: all whom `who`",
        ),
        (f"rules: [{{on: {{shown: statue}}, {SAY}}}]", "the statue cannot be carried"),
        (f"rules: [{{when: [{{nature: timmid}}], {SAY}}}]", "Did you mean 'timid'?"),
        (f"rules: [{{who: Brandt, when: [{{nature: timid}}], {SAY}}}]", "'timid' is no trait, value or role of Brandt"),
        (f"rules: [{{when: [{{faction: gild}}], {SAY}}}]", "nobody is of 'gild'. Did you mean 'guild'?"),
        (
            f"rules: [{{name: greet, on: {{meets: Vesper}}, {SAY}}}, {{when: [{{fired: greeet}}], {SAY}}}]",
            "Did you mean 'greet'?",
        ),
        (
            f"rules: [{{name: a, who: Oda, on: {{meets: Vesper}}, {SAY}}}, {{who: Brandt, "
            f"when: [{{fired: a}}], {SAY}}}]",
            "somebody else's",
        ),
        (
            f"rules: [{{name: a, on: {{meets: Vesper}}, {SAY}}}]\ntriggers: [{{when: [{{fired: a}}], {TELL}}}]",
            "needs `who`",
        ),
        (
            f"triggers: [{{name: a, on: {{did: sing}}, {TELL}}}]\nrules: [{{when: [{{fired: a}}], {SAY}}}]",
            "'a' is a trigger",
        ),
        (
            f"triggers: [{{name: a, when: [[lamp, broken, true]], {TELL}}}, {{name: b, when: [{{fired: a}}], {TELL}}}]",
            "'a' can never fire: nothing sets 'broken'. That also rules out the trigger 'b'.",
        ),
        (
            f"triggers: [{{name: a, when: [{{fired: b}}], {TELL}}}, {{name: b, when: [{{fired: a}}], {TELL}}}]",
            "'a' can never fire: 'b' never fires, and 'a' never fires.",
        ),
        (f"triggers: [{{when: [[vesper, stole, lamp]], {TELL}}}]", "to read a mind, add `thinks`"),
        (f"triggers: [{{when: [[statue, lit, true]], {TELL}}}]", "nothing can make [statue, lit, true] true"),
        (f"triggers: [{{when: [[statue, location, bar]], {TELL}}}]", "the statue cannot be carried"),
        (f"triggers: [{{when: [[lamp, switched_on, true]], {TELL}}}]", "nothing can make [lamp, switched_on, true]"),
        (f"triggers: [{{when: [['?x', status, arrested]], {TELL}}}]", "nothing can make [?x, status, arrested]"),
        (f"triggers: [{{when: [{{any: [[lamp, wet, true], [lamp, hot, true]]}}], {TELL}}}]", "no other choice"),
        (f"triggers: [{{when: [{{faction: guild, of: brandt}}], {TELL}}}]", "Brandt is not of 'guild'"),
        (f"triggers: [{{when: [{{clock: {{before: 'day 1, 07:00'}}}}], {TELL}}}]", "its time is over when play starts"),
        (
            f"triggers: [{{when: [{{clock: {{after: '22:00'}}}}], {TELL}}}]\n"
            f"endings: [{{at: '21:00', text: Late., won: false}}]",
            "the story ends before its time, on day 1, 21:00",
        ),
        (
            "inferences: [{when: [['?x', muddy, true]], then: ['?x', thief, true]}]",
            "inference can never be drawn, unless",
        ),
        (
            "rules: [{on: {meets: '?x'}, then: {goal: {description: Jail, want: ['?x', jailed, true]}}}]",
            "then[0].goal: The goal 'Jail' of the rule 'rule 1' has no possible plan: nothing sets 'jailed'.",
        ),
        (
            "endings: [{text: a, won: true, believing: [[oda, thief, true]]}]",
            "reached, unless somebody makes up the claim",
        ),
        (
            "endings: [{text: a, won: true, holding: [statue]}]",
            "holding[0]: This ending can never be reached: the statue",
        ),
        ("endings: [{text: a, won: true, accused: Oda}]\nprologue: [{sets: [[oda, status, dead]]}]", "Oda is dead"),
        (
            "lore: [The well is poisoned]\nendings: [{text: a, won: true, believing: [The well is poisond]}]",
            "the nearest is 'The well is poisoned'",
        ),
    ],
)
def test_it_gets_one_note(inn, more, said):
    (note,) = inn(more)
    assert said in note


@pytest.mark.parametrize(
    "more",
    [
        f"rules: [{{when: [[oda, thief, true]], {SAY}}}]",
        f"attributes: {{spy: {{}}}}\nrules: [{{when: [['?x', spy, true]], {SAY}}}]",
        f"rules: [{{when: [['?x', spy, true]], {SAY}}}, {{on: {{told: ['?x', spy, true]}}, {SAY}}}]",
        f"rules: [{{when: [['?guise', identity, vesper], ['?x', stole, '?y'], [lamp, taken_by, '?z']], {SAY}}}]",
        f"rules: [{{who: Vesper, when: [[lamp, lit, true]], unless: [[lamp, wet, true]], {SAY}}}]",
        f"rules: [{{who: guild, when: [{{nature: Timid}}, {{faction: Guild}}, {{holds: lamp}}, "
        f"{{sees: statue}}], {SAY}}}]",
        f"rules: [{{name: a, on: {{meets: Vesper}}, {SAY}}}]\ntriggers: [{{when: [{{fired: a, who: Oda}}], {TELL}}}]",
        f"{MUTE}rules: [{{when: [[brandt, thief, true], [lamp, lit, true]], {SAY}}}]",
        f"triggers: [{{when: [[lamp, lit, true], [statue, lit, false], [oda, status, dead], "
        f"[oda, money, 9]], {TELL}}}]",
        f"triggers: [{{when: [{{any: [[lamp, wet, true], [lamp, location, loft]]}}], {TELL}}}]",
        f"triggers: [{{when: [{{clock: {{after: '22:00', before: '09:00'}}}}], {TELL}}}]\n"
        "endings: [{at: '08:30', text: Late., won: false}]",
        f"triggers: [{{on: {{event: promise_made, item: statue}}, {TELL}}}]",
        "inferences: [{when: [['?x', thief, true]], then: ['?x', guilty, true]}]\n"
        "endings: [{text: a, won: true, believing: [[brandt, guilty, true]]}]",
        "rules: [{on: {asked: x}, then: {say: Me., claim: [oda, thief, true]}}]\n"
        "endings: [{text: a, won: true, believing: [[oda, thief, true]]}]",
        "schedule: [{at: '09:00', actor: Oda, action: speak, parameters: {claim: [oda, thief, true]}}]\n"
        "endings: [{text: a, won: true, believing: [[oda, thief, true]]}]",
        "rules: [{who: Brandt, when: [['?x', thief, true]], then: {try: accuse, parameters: {suspect_id: '?x'}}}]\n"
        "endings: [{text: Framed., won: true, believing: [[oda, thief, true]]}]",
    ],
)
def test_it_could_happen(inn, more):
    assert inn(more) == []


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("want: [lamp, lit, true]", None),
        ("want: [lamp, location, brandt]", None),
        ("want: [oda, location, vesper], kind: follow", None),
        ("want: [brandt, status, unconscious]", None),
        ("want: [vesper, liar, true], kind: spread", None),
        ("want: [brandt, thief]", None),
        ("want: [statue, location, loft], kind: guard", None),
        ("want: [statue, location, oda]", "the statue cannot be carried."),
        ("want: [lamp, litt, true]", "nothing sets 'litt'. Did you mean 'lit'?"),
        ("want: [vesper, status, arrested]", "nothing can make [vesper, status, arrested] true."),
        ("want: [brandt, employer]", "nothing states, sets or concludes 'employer'."),
    ],
)
def test_a_goal(inn, goal, reason):
    note = f"line 5: characters[1].goals[0].want: The goal 'Aim' of Oda has no possible plan: {reason}"
    assert inn(goal=f"{{description: Aim, {goal}}}") == ([note] if reason else [])


def test_somewhere_that_the_player_can_go_and_a_character_cannot(notes):
    found = notes("""
        locations: [{name: Roof, exits: [{to: Yard, one_way: true}]}, {name: Yard}]
        characters:
          - {name: Vesper, role: Player, location: Roof}
          - {name: Oda, location: Yard, goals: [{description: Round, rooms: [Yard, Roof]}]}
        agendas: [{character: Oda, location: Roof, start_minute: 0, end_minute: 60}]
    """)
    assert [each.split(": ")[1::2] for each in found] == [
        ["characters[1].goals[0].rooms", "Oda can never get to the Roof."],
        ["agendas[0].location", "Oda can never get to the Roof."],
    ]


def test_a_clue_that_is_out_of_reach_is_the_root_of_the_ending_that_needs_it(notes):
    root, ending = notes("""
        locations: [{name: Hall}]
        characters: [{name: Vesper, role: Player, location: Hall}, {name: Oda, location: Hall}]
        items: [{name: letter, facts: [[oda, in_debt, true]]}]
        inferences: [{when: [["?x", in_debt, true]], then: ["?x", guilty, true]}]
        endings: [{text: Won., won: true, believing: [[oda, guilty, true]]}]
    """)
    assert root.startswith("line 4: items[0]: Nobody can get the letter")
    assert ending.endswith("nobody can learn [oda, guilty, true].")


def test_an_ending_that_an_earlier_one_always_forestalls(reviewed):
    found = reviewed(
        INN.replace("GOAL", "Idle")
        + """endings:
  - {text: a, won: false, accused: Oda, holding: [lamp]}
  - {text: b, won: false, accused: Brandt}
  - {text: c, won: true, accused: Brandt, holding: [lamp]}
  - {text: d, won: false, accused: Oda}
  - {text: e, won: true, at: "23:00"}
  - {text: f, won: false, at: "22:00"}
  - {text: g, won: false}"""
    )
    assert found.notes == [
        "line 13: endings[2]: This ending can never be reached: an earlier one fits whenever it does. "
        "The other is on line 12.",
        "line 15: endings[4]: This ending can never be reached: another comes sooner. The other is on line 16.",
    ]
    assert found.is_unwinnable


def test_a_trigger_that_wins_keeps_the_story_winnable(reviewed):
    lost = INN.replace("GOAL", "Idle") + "endings: [{text: a, won: true, holding: [statue]}]\n"
    assert reviewed(lost).is_unwinnable
    assert not reviewed(lost.replace("holding: [statue]", "believing: [[oda, thief, true]]")).is_unwinnable
    assert not reviewed(lost + "triggers: [{when: [[lamp, lit, true]], then: {end: Light., won: true}}]").is_unwinnable
    assert reviewed(lost + "triggers: [{when: [[lamp, wet, true]], then: {end: Wet., won: true}}]").is_unwinnable


def test_a_guise_may_be_anyone_and_anyone_may_be_taken_for_another(notes):
    world = """
        locations: [{name: Nave}]
        characters:
          - {name: Vesper, role: Player, location: Nave}
          - {name: Oda, location: Nave, goals: [{description: Attend, want: [oda, location, bishop]}]}
          - {name: Bishop, factions: [guild]}
        items:
          - {name: mitre, location: Nave, disguise: {as: bishop}}
          - {name: mask, location: Nave, disguise: a masked figure, facts: [[masked_figure, cursed, true]]}
          - {name: tabard, location: Nave, disguise: {as: guild}}
        rules:
          - {on: {meets: bishop}, when: [{sees: bishop}], then: {say: Your grace.}}
          - {when: [["?guise", identity, vesper], ["?item", gives_guise, "?guise"]], then: {say: You!}}
          - {on: {meets: "?x"}, when: [{faction: guild, of: "?x"}], then: {say: Brother.}}
        triggers:
          - {when: [[masked_figure, location, nave]], then: {set: [masked_figure, marked, true]}}
          - {when: [[vesper, marked, true], [vesper, guise, "?g"], [mask, location, masked_figure]], then: {tell: Oh.}}
        endings: [{text: Won., won: true, believing: [[oda, cursed, true]]}]
    """
    assert notes(world) == []
    (note,) = notes(world.replace("[vesper, marked", "[vesper, markd"))
    assert note.endswith("Did you mean 'marked'?")
