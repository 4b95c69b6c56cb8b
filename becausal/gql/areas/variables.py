"""Variables: how they are grouped, and a reviewer's say in that."""

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.connections import After, First, Page, connection_of, paged
from becausal.gql.context import Info, call, described, expose
from becausal.ingest.variables import glossary, service
from becausal.schema import variables as domain
from becausal.schema.variables import LinkKind

expose(LinkKind, "What one variable is to another.")


@strawberry.type(description="One name for a quantity, or for its opposite.")
class GroupMember:
    id: strawberry.ID = described("The variable's id.")
    name: str = described("Its commonest spelling.")
    claims: int = described("How many current claims name it.")
    polarity: str = described("`-` if it falls when its group rises, else `+`.")


@strawberry.type(description="A group to which another's evidence rolls up.")
class BroaderGroup:
    group: strawberry.ID = described("Its id.")
    name: str = described("Its name.")
    polarity: str = described("`-` if it falls when the narrower group rises, else `+`.")


@strawberry.type(description="Variables that name one quantity.")
class VariableGroup:
    id: strawberry.ID = described("The id of the member that leads it.")
    name: str = described("What new models will call it.")
    claims: int = described("How many times current claims name a member.")
    members: list[GroupMember] = described("Its variables, the most used first.")
    broader: list[BroaderGroup] = described("Every group that it is a kind of.")


@strawberry.type(description="A merge that is too doubtful to make unasked.")
class MergeSuggestion:
    variable: str = described("The less used of the two.")
    into: str = described("The more used.")
    relation: LinkKind = described("Whether they seem the same or opposite.")
    reason: str = described("Why they seem so.")


@strawberry.type(description="The user's own word on what a term means.")
class GlossaryEntry:
    term: str = described("The term.")
    relation: LinkKind = described("What it is to the variable.")
    variable: str = described("The variable.")


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=connection_of(VariableGroup),
        description="Variables, the most used first; or those that match `about`, the best first.",
    )
    async def variables(
        self, info: Info, about: str | None = None, first: First = 50, after: After = None
    ) -> Page:
        return await paged(info, first, after, service.list_variables, about)

    @strawberry.field(
        graphql_type=list[MergeSuggestion], description="Doubtful merges, the weightiest first."
    )
    async def merge_suggestions(self, info: Info, top: int = 50) -> list[domain.Suggestion]:
        return await call(info, service.suggest_merges, top)

    @strawberry.field(graphql_type=list[GlossaryEntry], description="The glossary.")
    async def glossary(self, info: Info) -> list[domain.GlossaryEntry]:
        return await call(info, glossary.get_glossary)


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=VariableGroup,
        description="Count one variable as the same as another, its opposite, or a kind. Needs reviewer.",
    )
    async def merge_variables(
        self, info: Info, name: str, into: str, relation: LinkKind = LinkKind.SAME
    ) -> domain.VariableGroup:
        return await call(info, service.merge, name, into, relation)

    @strawberry.field(
        graphql_type=VariableGroup,
        description="Undo a variable's merge, or else take it out of its group. "
        "With `apartFrom`, keep those two apart. Needs reviewer.",
    )
    async def split_variable(
        self, info: Info, name: str, apart_from: str | None = None
    ) -> domain.VariableGroup:
        return await call(info, service.split, name, apart_from)

    @strawberry.field(graphql_type=VariableGroup, description="Name a variable's group. Needs reviewer.")
    async def rename_variable(self, info: Info, name: str, to: str) -> domain.VariableGroup:
        return await call(info, service.rename, name, to)

    @strawberry.field(
        graphql_type=list[GlossaryEntry],
        description="Replace the glossary with a CSV or XLSX table of `term`, `variable` and, "
        "optionally, `relation`. Needs reviewer.",
    )
    async def import_glossary(
        self, info: Info, name: str, content: Base64, options: ReadOptionsInput | None = None
    ) -> list[domain.GlossaryEntry]:
        return await call(info, glossary.import_glossary, name, content, read_options(options))

    @strawberry.field(graphql_type=list[GlossaryEntry], description="Empty the glossary. Needs reviewer.")
    async def clear_glossary(self, info: Info) -> list[domain.GlossaryEntry]:
        return await call(info, glossary.set_glossary, [])
