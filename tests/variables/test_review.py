import dataclasses
import re

import pytest

from becausal.ingest.variables import glossary, service, variable_id
from becausal.schema.claims import Claim, Mention, Reading
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import Conflict, Forbidden, InvalidInput, NotFound
from becausal.schema.variables import LinkKind
from becausal.workspace import audit
from tests.support import ADMIN, CONTRIBUTOR, READER, REVIEWER, cypher, empty_store


class DrivesReader:
    """Reads "X drives Y.", so that a test chooses its own variable names."""

    name = "drives"

    def read(self, passages):
        return [Reading(reader=self.name, claims=tuple(self._claims(passage))) for passage in passages]

    def _claims(self, passage):
        for found in re.finditer(r"(\w[^.\n]*) drives ([^.\n]+)\.", passage):
            cause, effect = (
                Mention(start=found.start(n), end=found.end(n), text=found[n], variable=found[n])
                for n in (1, 2)
            )
            place = {"start": found.start(), "end": found.end(), "quote": found[0]}
            yield Claim(**place, cause=cause, effect=effect, sign="+", reader=self.name, confidence=1)


FILES = {
    "a.txt": "The Tariffs drives labor costs. steel tariffs drives wages. staff shortage drives pay.",
    "b.txt": "tariffs drives labor costs. tariffs drives salaries. labor supply drives wages.",
    "c.txt": "See queue health index (QHI). QHI drives wages. trade tariffs drives queue health index.",
}


@pytest.fixture
def ws(ws):
    return dataclasses.replace(ws, reader=DrivesReader())


@pytest.fixture
def filled(corpus):
    corpus.add(FILES)


def together(ws, name):
    group, _ = service.resolve_variables(ws).place(variable_id(name))
    return {member.name for member in group.members}


def links(ws):
    query = "MATCH (a:Variable)-[link]->(b:Variable) RETURN a.name AS a, type(link) AS type, b.name AS b"
    return sorted(tuple(row.values()) for row in cypher(ws, query))


def load(ws, text):
    return glossary.import_glossary(ws, REVIEWER, "terms.csv", text.encode(), ReadOptions())


def test_the_order_of_ingest_changes_neither_groups_nor_links(ws, corpus):
    seen = []
    for order in (list(FILES), list(FILES)[::-1]):
        empty_store(ws)
        for name in order:
            corpus.add({name: FILES[name]})
        seen.append((service.resolve_variables(ws).groups, links(ws)))
    assert seen[0] == seen[1]
    assert {
        ("trade tariffs", "SAME_AS", "tariffs"),
        ("steel tariffs", "NARROWER_THAN", "tariffs"),
        ("staff shortage", "OPPOSITE_OF", "labor supply"),
        ("queue health index", "SAME_AS", "QHI"),
    } <= set(seen[0][1])


def test_an_acronym_and_its_links_go_with_the_text_that_defined_it(ws, corpus, filled):
    corpus.add({"c.txt": "QHI drives wages. tariffs drives queue health index."})
    assert together(ws, "QHI") == {"QHI"}
    assert not [link for link in links(ws) if "QHI" in link or "trade tariffs" in link]


def test_a_merge_can_be_undone_exactly_and_both_are_audited(ws, filled):
    before = service.resolve_variables(ws).groups, links(ws)
    merged = service.merge(ws, REVIEWER, "wages", "labor costs")
    assert (merged.name, len(merged.members)) == ("labor costs", 4)
    service.split(ws, REVIEWER, "wages")
    assert (service.resolve_variables(ws).groups, links(ws)) == before
    assert [entry.action for entry in audit.list_entries(ws, ADMIN, None, 2)] == [
        "variable.split",
        "variable.merge",
    ]


def test_a_split_outlasts_later_ingests_and_a_merge_undoes_it(ws, corpus, filled):
    service.split(ws, REVIEWER, "pay")
    corpus.add({"d.txt": "pay drives remuneration."})
    assert together(ws, "wages") == {"wages", "salaries", "remuneration"}
    service.merge(ws, REVIEWER, "pay", "wages")
    assert "pay" in together(ws, "wages")


def test_a_split_of_two_stops_a_roll_up_and_dismisses_a_suggestion(ws, filled):
    assert service.split(ws, REVIEWER, "steel tariffs", "tariffs").broader == ()
    [doubt] = service.suggest_merges(ws, READER, 10)
    assert (doubt.variable, doubt.into) == ("labor costs", "wages")
    service.split(ws, REVIEWER, doubt.variable, doubt.into)
    assert service.suggest_merges(ws, READER, 10) == []


def test_a_reviewer_can_rule_a_kind_or_an_opposite(ws, filled):
    assert [
        up.name for up in service.merge(ws, REVIEWER, "wages", "labor costs", LinkKind.NARROWER).broader
    ] == ["labor costs"]
    group = service.merge(ws, REVIEWER, "QHI", "staff shortage", LinkKind.OPPOSITE)
    assert group.names["QHI"] == group.names["labor supply"] != group.names["staff shortage"]


def test_naming_a_group_after_its_opposite_turns_it_round(ws, filled):
    group = service.rename(ws, REVIEWER, "staff shortage", "hiring squeeze")
    assert (group.name, group.names["hiring squeeze"], group.names["labor supply"]) == (
        "hiring squeeze",
        "+",
        "-",
    )
    assert service.rename(ws, REVIEWER, "hiring squeeze", "labor supply").names["staff shortage"] == "-"


def test_mistakes_are_refused_and_change_nothing(ws, filled):
    before = links(ws)
    with pytest.raises(NotFound, match="did you mean 'labor costs'"):
        service.merge(ws, REVIEWER, "staff expenses", "wages")
    with pytest.raises(InvalidInput, match="spellings of one"):
        service.merge(ws, REVIEWER, "wage", "Wages")
    with pytest.raises(InvalidInput, match="merged with nothing"):
        service.split(ws, REVIEWER, "labor costs")
    with pytest.raises(Conflict, match="Another variable"):
        service.rename(ws, REVIEWER, "wages", "tariffs")
    with pytest.raises(InvalidInput, match="cannot name"):
        service.rename(ws, REVIEWER, "wages", "x" * 300)
    with pytest.raises(Forbidden):
        service.merge(ws, CONTRIBUTOR, "wages", "labor costs")
    assert links(ws) == before


def test_the_glossary_wins_over_wording_and_reviewers(ws, filled):
    service.merge(ws, REVIEWER, "labor costs", "tariffs")
    load(
        ws, "Term,Variable,Relation\npay,wages,distinct\nlabor costs,tariffs,distinct\nQHI,quay hire index,\n"
    )
    assert together(ws, "wages") == {"wages", "salaries"}
    assert together(ws, "labor costs") == {"labor costs"}
    assert together(ws, "QHI") == {"QHI", "quay hire index"}
    with pytest.raises(Conflict, match="glossary"):
        service.merge(ws, REVIEWER, "pay", "wages")


def test_a_glossary_may_come_before_the_documents_and_is_replaced_whole(ws, corpus):
    load(ws, "term,variable\ncomp,wages\nunused term,other term\n")
    corpus.add({"a.txt": "comp growth drives wage growth."})
    assert together(ws, "comp growth") == {"comp growth", "wage growth"}
    assert [entry.term for entry in load(ws, "term,variable\nfootie,football\n")] == ["footie"]
    assert together(ws, "comp growth") == {"comp growth"}
    assert cypher(ws, "MATCH (v:Variable {name: 'unused term'}) RETURN v") == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,b,sibling", "cell C2"),
        ("a,,same\nc,d,", "cell B2"),
        ("x1,y1,same\ny1,x1,opposite", "other entries say otherwise"),
    ],
)
def test_a_bad_glossary_is_refused_whole(ws, rows, message):
    load(ws, "term,variable\ncomp,wages\n")
    with pytest.raises(InvalidInput, match=message):
        load(ws, f"term,variable,relation\n{rows}\n")
    assert [entry.term for entry in glossary.get_glossary(ws, READER)] == ["comp"]


def test_the_commands_review_variables(becausal, filled, tmp_path):
    assert becausal.json("variables", "list", "--top", "1")[0]["name"] == "wages"
    assert "staff shortage (opposite)" in becausal("variables", "list", "worker availability").out
    assert "their words are close" in becausal("variables", "suggestions").out
    assert becausal.json("variables", "merge", "wages", "labor costs", "--as", "narrower")[0]["broader"]
    assert becausal.json("variables", "split", "wages")[0]["broader"] == []
    assert "[bold]pay[/bold]" in becausal("variables", "rename", "wages", "[bold]pay[/bold]").out
    (terms := tmp_path / "terms.csv").write_text("term;variable\ncomp;wages\n")
    assert becausal.json("variables", "glossary", terms) == becausal.json("variables", "glossary") != []
    assert becausal.json("variables", "glossary", "--clear") == []
    assert becausal("variables", "merge", "nonesuch", "wages").code == 2
