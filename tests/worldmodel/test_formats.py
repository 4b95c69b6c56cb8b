import csv
import io
import json
from xml.etree import ElementTree

import pytest

from becausal.reasoning.worldmodel.adjustment import adjustment_set
from becausal.reasoning.worldmodel.diff import changes_between
from becausal.reasoning.worldmodel.exchange import read_model, write_model
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits
from becausal.schema.review import ModelFormat
from tests.worldmodel.examples import signs

ODD = ['=SUM(A1), "x"', "<b>R&D</b>", "C:\\new\\", "größe [a|b]", "'@home"]
RICH = {
    "variables": [
        {"name": "revenue", "is_outcome": True, "good": "up", "identity": "revenue = price * volume"},
        {"name": "price", "controllable": True, "definition": "List price, net of tax"},
        {"name": "mood", "measurement": "latent"},
        {"name": "alone", "type": "binary"},
    ],
    "edges": [
        {
            "cause": "price",
            "effect": "volume",
            "size": -1.5,
            "size_low": -2,
            "size_high": -1,
            "confidence": 0.8,
        },
        {"cause": "revenue", "effect": "price", "sign": "-", "delay_days": 90, "delayed": True},
        {
            "cause": "mood",
            "effect": "volume",
            "assumptions": ["no rival", "+ stock"],
            "moderators": ["price"],
        },
        *({"cause": name, "effect": "volume", "sign": "+"} for name in ODD),
    ],
}


def read(name, content):
    data = content.encode() if isinstance(content, str) else content
    return read_model("shop", name, data, ReadOptions(), Limits())


@pytest.fixture
def model():
    return read("model.json", json.dumps(RICH))


@pytest.mark.parametrize("ending", ["csv", "json", "dot", "graphml", "dagitty"])
def test_a_model_comes_back_unchanged_from_every_format(model, ending):
    assert len(model.edges) == 10
    assert changes_between(model, read(f"model.{ending}", write_model(model, ModelFormat(ending)))) == []


def test_no_name_becomes_a_formula_in_a_spreadsheet(model):
    rows = csv.reader(io.StringIO(write_model(model, ModelFormat.CSV).decode()))
    cells = [cell for row in rows for cell in row]
    assert "'" + ODD[0] in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_names_stay_text_in_the_picture_and_the_report(model):
    drawn = {
        text.text
        for text in ElementTree.fromstring(write_model(model, ModelFormat.SVG)).findall(".//{*}text")
    }
    assert drawn >= set(ODD)
    report = write_model(model, ModelFormat.MARKDOWN).decode()
    assert "| größe \\[a\\|b\\] |" in report
    assert "<b>" not in report


def test_imported_names_are_never_merged():
    model = read("m.csv", "Cause;Effect;Sign\nprice;churn;+\nPrice;churn;negative\nprices;churn;\n")
    assert signs(model) == {("price", "churn"): "+", ("Price", "churn"): "-", ("prices", "churn"): None}
    assert {variable.measurement for variable in model.variables} == {"measured"}


def test_dagittys_own_code_is_read():
    code = (
        'dag {\nbb="0,0,1,1"\nx [exposure,pos="0.1,0.2"]\ny [outcome]\nx->m->y <- z; z -> {x m}\nx <-> y\n}'
    )
    model = read("model.txt", code)
    assert len(model.edges) == 7
    assert (model.scope.outcomes, model.variable("x").controllable) == (("y",), True)
    latent = [variable.name for variable in model.variables if not variable.measurable]
    assert adjustment_set(model.edges, "x", "y", latent) is None


def test_a_drawing_gives_names_and_signs_by_its_labels():
    model = read(
        "m.gv", 'digraph { n1 [label="list\\nprice", color=red]; n1 -> churn [label="+"]; churn -> x }'
    )
    assert signs(model) == {("list price", "churn"): "+", ("churn", "x"): None}


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("m.csv", "from,to\na,b\n", "no column"),
        ("m.csv", "cause,effect,sign\na,b,+\nb,c,maybe\n", "cell A3: 'maybe' is no sign"),
        ("m.csv", "cause,effect,sign\na,b,+\na,b,-\n", "given before"),
        ("m.csv", "cause,effect,sign\na,a,+\n", "to itself"),
        ("m.csv", "cause,effect,sign\na,,+\nb,c,+\n", "lacks its effect"),
        ("m.csv", "cause,effect,sign,size\na,b,+,-2\n", "carries its sign"),
        ("m.csv", "cause,effect,confidence\na,b,7\n", "confidence"),
        ("m.csv", "cause,effect,cause_measurement\na,b,hidden\n", "measurement"),
        ("m.json", '{"edges": [{"cause": "a"}]}', "edges 0 effect"),
        ("m.json", "[" * 5000, "Invalid JSON"),
        ("m.json", '{"edges": []}', "no variables or edges"),
        ("m.dot", "graph { a -- b }", "no direction"),
        ("m.dot", "digraph { a -> ", "not valid DOT"),
        ("m.graphml", '<!DOCTYPE g [<!ENTITY a "b">]><graphml>&a;</graphml>', "not valid GraphML"),
        ("m.dagitty", "dag { a -> b", "closing brace"),
        ("m.dagitty", "dag { a -- b }", "only ->"),
        ("m.png", "a", "a model is read from"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_that_names_it(name, content, complaint):
    with pytest.raises(InvalidInput, match=complaint) as refusal:
        read(name, content)
    assert str(refusal.value).startswith(name)
    assert "\n" not in str(refusal.value)
