"""Testing a world model against data, and asking an LLM what it lacks. Both need the `pywhy` extra."""

import strawberry
from strawberry.scalars import Base64

from becausal.gql.areas.documents import ReadOptionsInput, read_options
from becausal.gql.areas.runs import Run
from becausal.gql.context import Info, call, described
from becausal.reasoning.validation.suggesting import start_suggesting
from becausal.reasoning.validation.validating import start_validation
from becausal.schema import runs
from becausal.schema import validation as domain


@strawberry.input(description="The column of a table that measures a variable.")
class ColumnMatch:
    variable: str = described("The variable's name.")
    column: str = described("The column's header; empty to leave the variable without one.")


@strawberry.type
class Mutation:
    @strawberry.field(
        graphql_type=Run,
        description="Test a model against a CSV or Excel table, and attach the results to a draft. "
        "`model` may be left out where there is one domain; `slopes` gives no elasticities. "
        "Needs contributor, and the pywhy extra.",
    )
    async def validate_model(
        self,
        info: Info,
        name: str,
        content: Base64,
        model: str | None = None,
        columns: list[ColumnMatch] | None = None,
        slopes: bool = False,
        options: ReadOptionsInput | None = None,
    ) -> runs.Run:
        request = domain.ValidationRequest(
            model=model,
            table=name,
            columns=tuple(domain.ColumnMatch(**vars(match)) for match in columns or ()),
            slopes=slopes,
            options=read_options(options),
        )
        return await call(info, start_validation, request, content)

    @strawberry.field(
        graphql_type=Run,
        description="Add to a draft the edges and confounders that the LLM finds missing, for a reviewer "
        "to accept. Needs contributor, an LLM and the pywhy extra.",
    )
    async def suggest_edges(
        self, info: Info, model: str | None = None, max_calls: int = domain.USUAL_CALLS
    ) -> runs.Run:
        return await call(info, start_suggesting, domain.SuggestionRequest(model=model, max_calls=max_calls))
