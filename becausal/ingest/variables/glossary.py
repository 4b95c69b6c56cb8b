"""The user's own word on what their terms mean. It wins over reviewers and over wording."""

from collections.abc import Sequence

from becausal.graph import variables
from becausal.graph.ledger import Change
from becausal.ingest.tables import Table, read_table
from becausal.ingest.variables.grouping import resolve
from becausal.ingest.variables.keys import variable_id
from becausal.ingest.variables.lookup import checked_name
from becausal.ingest.variables.rulings import holds
from becausal.ingest.variables.stored import Stored, relink
from becausal.schema.access import Caller, Role
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.variables import GlossaryEntry, Link, LinkKind, LinkOrigin, Variable
from becausal.workspace import Workspace

MOST_ENTRIES = 5000


def get_glossary(ws: Workspace, caller: Caller) -> list[GlossaryEntry]:
    caller.require(Role.READER)
    stored = Stored.read(ws.db)
    names = {variable.id: variable.name for variable in stored.variables}
    entries = (
        GlossaryEntry(term=names[link.subject], relation=link.kind, variable=names[link.target])
        for link in stored.rulings
        if link.origin is LinkOrigin.GLOSSARY
    )
    return sorted(entries, key=lambda entry: (entry.variable, entry.term))


def import_glossary(
    ws: Workspace, caller: Caller, name: str, data: bytes, options: ReadOptions
) -> list[GlossaryEntry]:
    """From a table with the columns `term`, `variable` and, if any is not a synonym, `relation`."""
    caller.require(Role.REVIEWER)
    table = read_table(name, data, options, ws.settings.limits, columns=("term", "variable"))
    return set_glossary(ws, caller, _entries(table))


def set_glossary(ws: Workspace, caller: Caller, entries: Sequence[GlossaryEntry]) -> list[GlossaryEntry]:
    """Replace the whole glossary."""
    caller.require(Role.REVIEWER)
    if len(entries) > MOST_ENTRIES:
        raise InvalidInput(
            f"A glossary holds at most {MOST_ENTRIES:,} entries; keep those that documents use."
        )
    names = (checked_name(name) for entry in entries for name in (entry.term, entry.variable))
    terms = list({variable_id(name): Variable(id=variable_id(name), name=name) for name in names}.values())
    links = _consistent_links(entries, terms)

    def work(tx: Change) -> None:
        variables.lock(tx)
        old = variables.links(tx, LinkOrigin.GLOSSARY)
        variables.add(tx, terms)
        variables.relink(tx, old, links)
        relink(tx)
        variables.drop_unlinked(tx, (end for link in old for end in (link.subject, link.target)))
        tx.about(entries=len(links))
        if set(old) == set(links):
            tx.nothing_changed()

    ws.change(caller, "variable.glossary", work)
    return get_glossary(ws, caller)


def _consistent_links(entries: Sequence[GlossaryEntry], terms: Sequence[Variable]) -> list[Link]:
    links = {_link(entry): entry for entry in entries}
    # Two spellings of one name are one variable already.
    links = {
        link: entry
        for link, entry in links.items()
        if link.subject != link.target or link.kind is not LinkKind.SAME
    }
    vocabulary = resolve(terms, links)
    for link, entry in links.items():
        if link.subject == link.target or not holds(link, vocabulary):
            raise InvalidInput(
                f"{entry.term!r} and {entry.variable!r} cannot be {entry.relation}: "
                "they are spellings of one name, or other entries say otherwise; keep one of the entries."
            )
    return list(links)


def _link(entry: GlossaryEntry) -> Link:
    subject, target = variable_id(entry.term), variable_id(entry.variable)
    return Link(subject=subject, kind=entry.relation, target=target, origin=LinkOrigin.GLOSSARY)


def _entries(table: Table) -> list[GlossaryEntry]:
    terms, meant = (table.texts(table.require(column)) for column in ("term", "variable"))
    column = table.find("relation")
    relations = [said.strip().lower() for said in table.texts(column)] if column else [""] * len(terms)
    for row, (term, variable, relation) in enumerate(zip(terms, meant, relations, strict=True)):
        if not term or not variable:
            blank = table.require("variable" if term else "term")
            raise InvalidInput(f"{table.cell(blank, row)} is empty; give both a term and a variable.")
        if column and relation not in ("", *LinkKind):
            raise InvalidInput(
                f"{table.cell(column, row)} is {relation!r}; use one of {', '.join(LinkKind)}."
            )
    return [
        GlossaryEntry(term=term, relation=LinkKind(relation or LinkKind.SAME), variable=variable)
        for term, variable, relation in zip(terms, meant, relations, strict=True)
    ]
