"""Rulings on one edge, variable or identity."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from becausal.cli.commands.model.drawing import VERSION_FIELDS, model_argument, note_option, report_version
from becausal.cli.output import json_option
from becausal.cli.server import Json, connect

Parameter = Callable[[Any], Any]

_REVIEW = f"""mutation ($name: String!, $ruling: Ruling!) {{
  reviewModel(name: $name, rulings: [$ruling]) {{ {VERSION_FIELDS} }}
}}"""
_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30.4, "quarter": 91, "year": 365}


def _days(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if found := re.fullmatch(rf"(\d{{1,6}}(?:\.\d+)?) *(?:({'|'.join(_DAYS)})s?)?", text.strip().lower()):
        return float(found[1]) * _DAYS[found[2] or "day"]
    raise click.BadParameter('write it like "10 days", "3 weeks" or "1 quarter".')


def _listed(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[str] | None:
    return [text for text in texts if text] if texts else None


_ENDS = (click.argument("cause"), click.argument("effect"))
_SIGN = click.option("--sign", type=click.Choice(["+", "-"]), help="The edge's sign.")
_EDGE_SETTINGS = (
    click.option(
        "--elasticity", type=float, help="Per cent of the effect for each per cent of the cause, signed."
    ),
    click.option("--slope", type=float, help="Units of the effect for each unit of the cause, signed."),
    click.option("--interval", type=(float, float), metavar="LOW HIGH", help="The range of that size."),
    click.option("--unit", help="The slope's unit."),
    click.option("--delay", "delay_days", callback=_days, help='How long it takes, such as "3 weeks".'),
    click.option(
        "--closes-loop/--keep-in-paths", default=None, help="Whether it is the delayed edge of its loop."
    ),
    click.option("--mechanism", help="How it works."),
    click.option(
        "--assume", "assumptions", multiple=True, callback=_listed, help="What must hold. Repeatable."
    ),
    click.option(
        "--moderator",
        "moderators",
        multiple=True,
        callback=_listed,
        help="What changes its size. Repeatable.",
    ),
)
_VARIABLE_SETTINGS = (
    click.option("--definition", help="What it means."),
    click.option("--type", type=click.Choice(["continuous", "discrete", "binary", "categorical"])),
    click.option("--measurement", type=click.Choice(["measured", "observable", "latent"])),
    click.option("--data-source", help="Where its data is."),
    click.option("--controllable/--uncontrollable", default=None, help="Whether it is a lever."),
    click.option("--outcome/--no-outcome", "is_outcome", default=None, help="Whether it is an outcome."),
    click.option("--good", type=click.Choice(["up", "down"]), help="Which way is good."),
)


def _ruling(
    group: click.Group, word: str, action: str, summary: str, parameters: Sequence[Parameter]
) -> None:
    def rule(name: str, as_json: bool, **fields: Any) -> None:
        given = {"action": action, "size": _size(fields), **fields}
        ruling = {_camel(key): value for key, value in given.items() if value is not None}
        draft = connect().call(_REVIEW, name=name, ruling=ruling)
        report_version(draft, as_json, "Done, in the draft {version}. See `becausal model show {argument}`.")

    for parameter in reversed((model_argument, *parameters, note_option, json_option)):
        parameter(rule)
    group.command(word, help=summary)(rule)


def _size(fields: Json) -> Json | None:
    values = {
        kind: value for kind in ("elasticity", "slope") if (value := fields.pop(kind, None)) is not None
    }
    (low, high), unit = fields.pop("interval", None) or (None, None), fields.pop("unit", None)
    if len(values) > 1 or (not values and (unit or low is not None)):
        raise click.UsageError("A size needs one of --elasticity and --slope.")
    sizes = [
        {"kind": kind, "value": value, "low": low, "high": high, "unit": unit}
        for kind, value in values.items()
    ]
    if any(
        isinstance(number, float) and not abs(number) < float("inf")
        for size in sizes
        for number in size.values()
    ):
        raise click.UsageError("A size must be a finite number.")
    return sizes[0] if sizes else None


def _camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


edge = click.Group("edge", help="Rule on an edge. A ruling on an approved version starts a new draft.")
variable = click.Group("variable", help="Add, describe or remove a model's variable.")
identity = click.Group("identity", help="State what is true by definition.")

_MISREAD = click.option(
    "--misread", is_flag=True, default=None, help="The quotes say the new sign, and were misread."
)
_NEW_ENDS = (
    click.option("--from", "new_cause", help="Its new cause."),
    click.option("--to", "new_effect", help="Its new effect."),
)
_VARIABLE, _FORMULA = click.argument("variable"), click.argument("identity", metavar="FORMULA")

_ruling(edge, "accept", "accept", "Confirm an edge and its sign.", _ENDS)
_ruling(edge, "reject", "reject", "Remove an edge, from later builds too.", _ENDS)
_ruling(edge, "flip", "flip", "Change an edge's sign.", (*_ENDS, _SIGN, _MISREAD))
_ruling(edge, "reverse", "reverse", "Swap an edge's cause and effect; its quotes go with it.", _ENDS)
_ruling(edge, "repoint", "repoint", "Move an end of an edge; its quotes go with it.", (*_ENDS, *_NEW_ENDS))
_ruling(
    edge, "add", "add_edge", "Add an edge, with what evidence there is.", (*_ENDS, _SIGN, *_EDGE_SETTINGS)
)
_ruling(
    edge, "set", "set_edge", "Set an edge's size, delay, mechanism or assumptions.", (*_ENDS, *_EDGE_SETTINGS)
)
_ruling(
    variable, "add", "add_variable", "Add a variable, and gather its edges.", (_VARIABLE, *_VARIABLE_SETTINGS)
)
_ruling(variable, "set", "set_variable", "Describe a variable.", (_VARIABLE, *_VARIABLE_SETTINGS))
_ruling(variable, "remove", "remove_variable", "Remove a variable and its edges.", (_VARIABLE,))
_ruling(identity, "add", "add_identity", 'Add a product or a sum: "revenue = price * volume".', (_FORMULA,))
_ruling(identity, "remove", "remove_identity", "Remove one, by its formula or its result.", (_FORMULA,))

COMMANDS = (edge, variable, identity)
