"""Edge lists as Gephi, networkx, pandas and spreadsheets write them."""

import pytest

from aether.content import check_scenario

PEOPLE = "name: Inn\ncharacters: [{name: Ann}, {name: Bo}, {name: Cy}]\nties: ties.csv\n"


@pytest.fixture
def ties(write):
    def read(table, *fields):
        write(table, "ties.csv")
        found = check_scenario(write(PEOPLE))["ties"]
        assert [(each["source"], each["target"]) for each in found] == [("ann", "bo"), ("bo", "cy")]
        return [each.get(field) for each in found for field in fields]

    return read


@pytest.mark.parametrize(
    "table",
    [
        "Source,Target,Type,Id,Label,timeset,Weight\nAnn,Bo,Undirected,0,,,40.0\nBo,Cy,Undirected,1,,,10.0\n",
        "Ann Bo {'weight': 4}\nBo Cy {'weight': 1, 'colour': 'red, or blue'}\nCy Cy {'weight': 9}\n",
        "Ann,Bo,{'weight': np.float64(4.0)}\nBo,Cy,{'weight': np.float64(1.0)}",
        "Ann Bo 8\nBo Cy 2\n",
        ",source,target,weight,year\n0,Ann,Bo,1,1990\n1,Bo,Cy,0.25,1991\n",
        "Who knows whom;Spring\nExported;1 May\n\nFrom;To;Trust;Notes;Remarks\nAnn;Bo;100%;a;b\nBo;Cy;25 %;;\n",
    ],
    ids=range(6),
)
def test_weights_come_out_the_same(ties, table):
    assert ties(table, "trust", "one_way") == [1, False, 0.25, False]


def test_an_edge_with_no_attributes_has_the_usual_trust(ties):
    assert ties("Ann Bo {}\nBo Cy {}\n", "trust") == [0.5, 0.5]


def test_scaling_keeps_the_sign_and_leaves_other_columns(ties):
    assert ties("Ann,Bo,-10,0.3\nBo,Cy,5,0.4\n", "trust", "affinity") == [-1, 0.3, 0.5, 0.4]


def test_a_type_is_a_direction_or_else_a_remark(ties):
    table = "Source,Target,Type,notes,comment\nAnn,Bo,Directed,old,close\nBo,Cy,rival,,\n"
    assert ties(table, "one_way", "meta") == [True, "old; close", False, "Type: rival"]


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ("Source,Target,Weight\n", "holds no tie"),
        ("Ann,Bo\nsource,target\nBo,Cy\n", "line 2: The header must come before"),
        ("source,target,weigth\nAnn,Bo,1\n", "Did you mean 'weight'?"),
        ("Ann Bo {'weight': open('x')}\n", "line 1: \"{'weight': open('x')}\" is not a dictionary"),
        ("Ann,Bo,inf\nBo,Cy,4\n", "line 1: trust"),
    ],
)
def test_what_cannot_be_meant_is_refused(write, refused, table, told):
    write(table, "ties.csv")
    [problem] = refused(write(PEOPLE))
    assert told in problem
