"""CEL conditions over a policy's fields. CEL has no loops, assignments or I/O, and a bounded cost."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from becausal.schema.errors import InvalidInput
from becausal.schema.policies import Case, FieldType

LONGEST_EXPRESSION = 2000
NUMERIC = (FieldType.NUMBER, FieldType.INTEGER)

_FIELD_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", re.ASCII)
_RESERVED = frozenset(
    "as bool break bytes const continue double dyn else false for function if import in int let list loop "  # noqa: SIM905
    "map namespace null null_type package return string true type uint var void while".split()
)
_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
_COMPLAINT = re.compile(r"ERROR: <input>:\d+:\d+: (.*)")
_MIXED_COMPARISON = re.compile(
    r"overload for '(_[<>]=?_|_[=!]=_|@in)' applied to '\((int|double), (int|double|list\((int|double)\))\)'"
)
_CEL_TYPES = {
    FieldType.NUMBER: "DOUBLE",
    FieldType.INTEGER: "INT",
    FieldType.TEXT: "STRING",
    FieldType.BOOLEAN: "BOOL",
    FieldType.TIME: "TIMESTAMP",
    FieldType.LIST: "LIST",
}


def is_field_name(name: str) -> bool:
    return len(name) <= 100 and bool(_FIELD_NAME.fullmatch(name)) and name.split(".")[0] not in _RESERVED


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def typed(value: Any, kind: FieldType) -> Any:
    """The value as CEL takes it, or None if it is not of that kind."""
    if kind in NUMERIC:
        if type(value) not in (int, float) or not abs(value) < 2**63 or not math.isfinite(value):
            return None
        return float(value) if kind is FieldType.NUMBER else int(value) if value == int(value) else None
    if kind is FieldType.TIME:
        with suppress(ValueError, TypeError, OverflowError):
            moment = datetime.fromisoformat(value)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        return None
    wanted = {FieldType.TEXT: str, FieldType.BOOLEAN: bool, FieldType.LIST: list}[kind]
    return value if isinstance(value, wanted) else None


def facts_of(case: Case, fields: Mapping[str, FieldType]) -> Case:
    """Those of a flat case's values that are declared, and of the kind declared."""
    values = ((name, typed(case.get(name), kind)) for name, kind in fields.items())
    return {name: value for name, value in values if value is not None}


class Condition:
    def __init__(self, text: str, fields: Mapping[str, FieldType]) -> None:
        """Raises `InvalidInput` unless it is a well-typed condition."""
        if len(text) > LONGEST_EXPRESSION:
            raise InvalidInput(f"it is over {LONGEST_EXPRESSION:,} characters; split it into rules")
        _check_types(text, fields)
        self.text = text
        self._program = _compile(text, fields, loose=True)
        if self._program.return_type().name() != "BOOL":
            raise InvalidInput("it must be true or false, as a comparison is")
        code = _STRING.sub("", text)
        self.fields = [name for name in fields if re.search(rf"(?<![\w.]){re.escape(name)}\b", code)]

    def holds(self, facts: Case) -> bool | None:
        """None if it turns on a fact that is missing, or cannot be worked out, as with a division by zero."""
        try:
            value = self._program.eval(data=facts).value()
        except RuntimeError:
            return None
        return value if isinstance(value, bool) else None


def _compile(text: str, fields: Mapping[str, FieldType], *, loose: bool) -> Any:
    from cel_expr_python import cel

    variables = {
        name: cel.Type.DYN if loose and kind in NUMERIC else getattr(cel.Type, _CEL_TYPES[kind])
        for name, kind in fields.items()
    }
    try:
        return cel.NewEnv(variables=variables).compile(text)
    except RuntimeError as error:
        if loose:
            raise InvalidInput(_explain(_complaints(error)[0])) from None
        raise


def _check_types(text: str, fields: Mapping[str, FieldType]) -> None:
    """CEL's checker refuses `price < 10` for a decimal price, though its evaluator gets that right.

    So numbers are evaluated untyped, and the checker is heeded in everything else.
    """
    try:
        _compile(text, fields, loose=False)
    except RuntimeError as error:
        for complaint in _complaints(error):
            if not _MIXED_COMPARISON.search(complaint):
                raise InvalidInput(_explain(complaint)) from None


def _complaints(error: RuntimeError) -> list[str]:
    return _COMPLAINT.findall(str(error)) or [str(error).partition("\n")[0][:200]]


def _explain(complaint: str) -> str:
    if unknown := re.match(r"undeclared reference to '([^']*)'", complaint):
        return f"{unknown[1]} is neither one of its fields nor a function of CEL"
    if re.search(r"'\((int, double|double, int)\)'", complaint):
        return "CEL's arithmetic does not mix whole and decimal numbers; write 2.0 for 2, or double(count)"
    return complaint
