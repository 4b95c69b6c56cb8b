"""Writes a form into an engagement's definition, for people who would rather not edit YAML."""

from typing import Any

import yaml

from becausal.web.fields import Fields


def with_outcome(definition: str, form: Fields) -> str:
    """Adds it, or changes the one of that name."""
    whole, name = yaml.safe_load(definition), form.needed("name")
    given = {
        **{field: form.whole(field) for field in ("importance", "satisfaction")},
        **{field: form.maybe(field) for field in ("metric", "unit", "direction")},
        **{field: form.number(field) for field in ("baseline", "benchmark", "threshold")},
    }
    outcome = next((each for each in whole["outcomes"] if each["name"] == name), None)
    if outcome is None:
        whole["outcomes"].append(outcome := {"name": name})
    outcome.update(given)
    return _dumped(whole)


def with_hypothesis(definition: str, form: Fields) -> str:
    whole, title = yaml.safe_load(definition), form.needed("title")
    confidence = (form.number("confidence") or 0) / 100
    expects = [
        {"outcome": outcome, "points": points, "confidence": confidence}
        for outcome, points in zip(form.every("outcome"), form.every("points"), strict=False)
        if points
    ]
    graded = {field: form.maybe(field) for field in ("complexity", "risk")}
    whole.setdefault("hypotheses", []).append({"name": title, "title": title, "expects": expects, **graded})
    return _dumped(whole)


def _dumped(whole: dict[str, Any]) -> str:
    return yaml.safe_dump(whole, allow_unicode=True, sort_keys=False)
