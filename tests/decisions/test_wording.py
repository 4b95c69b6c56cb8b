"""The rules that read a decision's words, and weigh a search's candidates."""

import pytest

from becausal.ingest.readers import read_file
from becausal.reasoning.decisions import references, stances
from becausal.reasoning.decisions.passages import MOST_PASSAGES, passages
from becausal.reasoning.decisions.records import read_record
from becausal.reasoning.precedents.scoring import Measured, Weights, featured, rank
from becausal.schema.documents import ReadOptions
from becausal.schema.limits import Limits


@pytest.mark.parametrize(
    ("earlier", "later", "reverses"),
    [
        ("We will use Jenkins for builds.", "We will migrate from Jenkins to Buildkite.", True),
        ("We chose REST rather than GraphQL.", "Adopt GraphQL for the partner API.", True),
        ("We will not use Terraform.", "We will use HashiCorp Terraform.", True),
        ("We went with a shared database.", "We will use separate databases.", True),
        ("We chose REST rather than GraphQL.", "Use a GraphQL linter.", False),
        ("We will use Jenkins.", "We will use Jenkins agents on spot machines.", False),
        ("We will use Jenkins.", "We may replace Jenkins one day.", False),
        ("We use one database.", "We use multiple regions.", False),
        ("We will use Redis.", "## Context\n\nOthers replace Redis.\n\n## Decision\n\nAdd a replica.", False),
    ],
)
def test_a_reversal_gives_up_what_was_chosen_or_chooses_what_was_given_up(earlier, later, reverses):
    assert bool(stances.reversal(stances.read("", earlier), stances.read("", later))) is reverses


def test_passages_are_slices_and_bounded():
    text = "Author: A\nStatus: Final\nCreated: 2020\n\n" + "".join(
        f"Point {n} matters. " for n in range(3000)
    )
    found = passages(text)
    assert len(found) == MOST_PASSAGES
    assert all(part in text for part in found)
    assert found[0].startswith("Point 0")
    assert text.index(found[-1]) > 0.7 * len(text)
    assert passages("Who: me\nWhen: now\nWhy: so\n\n")


def test_a_handle_is_a_series_and_a_number():
    assert (
        references.handle("docs/ADR-007-queues")
        == references.handle("0007-queues", is_record=True)
        == "adr_7"
    )
    assert references.handle("0007-queues") is references.handle("2024-01-31-queues", is_record=True) is None
    assert references.events("After the outage of 3 May 2024, and [a postmortem](../pm/dns.md).") == [
        "dns.md",
        "2024-05-03",
    ]


def record_in(name, text):
    return read_record(next(read_file(name, text.encode(), ReadOptions(), Limits())))


@pytest.mark.parametrize(
    ("stated", "status", "replaces", "replaced"),
    [
        ("🤔 Proposed", "proposed", (), ()),
        ("Accepted\n\nSupersedes [2. Mail](0002-mail.md)", "accepted", ("adr_2",), ()),
        ("Accepted\n\nSuperseded by ADR-0012 on 2024-03-01", "superseded", (), ("adr_12",)),
        ("~~Accepted~~ Deprecated", "deprecated", (), ()),
        ("Not accepted", "rejected", (), ()),
        ("Mulling it over", None, (), ()),
    ],
)
def test_a_status_is_read_as_teams_write_it(stated, status, replaces, replaced):
    record = record_in("0005-fax.md", f"# 5. Fax\n\n## Status\n\n{stated}\n\n## Decision\n\nSend faxes.\n")
    assert (record.status, record.supersedes, record.superseded_by) == (status, replaces, replaced)
    assert record.rationale.endswith("Send faxes.")


def test_an_incident_report_or_a_template_is_no_decision_record():
    assert (
        record_in("incident-2024-01-09.md", "# Outage\n\n- **Status**: Resolved\n\n## Impact\n\nBad.") is None
    )
    assert record_in("adr-template.md", "# Title\n\n## Status\n\nProposed\n\n## Decision\n\nWhat.") is None


def test_of_two_equal_matches_the_one_that_the_best_match_cites_ranks_higher():
    def measured(key, similarity, citers=()):
        return Measured(key, key, 0, similarity, similarity, {"words": similarity}, dict.fromkeys(citers, 0))

    pool = featured([measured("best", 0.9), measured("a", 0.5), measured("b", 0.5, ["best"])], now=0)
    assert [each.key for each in rank(pool, Weights(cited=0))] == ["best", "b", "a"]
    assert [each.key for each in rank(pool, Weights(cited=0, cited_by_matches=0))] == ["best", "a", "b"]
    assert all(0 <= value <= 1 for each in pool for value in each.features.values())
