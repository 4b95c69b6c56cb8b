"""Gives every error a code, and hides what a fault might leak."""

import logging
from collections.abc import Iterator

from graphql import GraphQLError
from pydantic import ValidationError
from redis import RedisError
from strawberry.extensions import SchemaExtension

from becausal.schema.errors import BecausalError, InvalidInput, RedisDown

_log = logging.getLogger(__name__)
_MOST_ERRORS = 20


class CodedErrors(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        yield
        result = self.execution_context.result
        for error in getattr(result, "errors", None) or self.execution_context.pre_execution_errors or ():
            give_code(error)
        if result and len(getattr(result, "errors", None) or ()) > _MOST_ERRORS:
            result.errors = result.errors[:_MOST_ERRORS]  # type: ignore[index]


def give_code(error: GraphQLError) -> None:
    if "code" not in (error.extensions or {}):
        explained = _explain(error)
        error.message, error.extensions = str(explained), {"code": explained.code}


def _explain(error: GraphQLError) -> BecausalError:
    cause = error.original_error
    if isinstance(cause, BecausalError):
        return cause
    if error.path is None:
        return InvalidInput(error.message[:500])
    if isinstance(cause, ValidationError):
        first = cause.errors()[0]
        field = ".".join(map(str, first["loc"])) or cause.title
        return InvalidInput(f"{field}: {first['msg'].removeprefix('Value error, ')}")
    if isinstance(cause, RedisError):
        return RedisDown()
    if isinstance(cause, UnicodeEncodeError):
        return InvalidInput("The request holds text that is not valid Unicode; send it as UTF-8.")
    _log.error("A resolver failed at %s", error.path, exc_info=cause or error)
    return BecausalError("The server met a fault; see `becausal logs api`.")
