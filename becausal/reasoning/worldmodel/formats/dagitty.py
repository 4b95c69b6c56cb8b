"""DAGitty's model code: `dag { x [exposure] u [latent] x -> y <- u }`."""

import re
from collections import deque
from itertools import product

from becausal.reasoning.worldmodel.formats.dot import listed, quoted
from becausal.reasoning.worldmodel.formats.sketch import MOST_EDGES, Attributes, Link, Sketch
from becausal.schema.errors import InvalidInput

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|<->|->|<-|--|-?[\w.]+|\S', re.DOTALL)
_ARROWS = ("->", "<-", "<->")
_MARKS: dict[str, Attributes] = {
    "latent": {"measurement": "latent"},
    "unobserved": {"measurement": "latent"},
    "outcome": {"is_outcome": True},
    "exposure": {"controllable": True},
}


def read(text: str) -> Sketch:
    tokens = deque(token for token in _TOKEN.findall(text) if token not in (";", ","))
    if not tokens or tokens.popleft() != "dag" or "{" not in list(tokens)[:2]:
        raise InvalidInput("it does not begin with `dag {`; copy DAGitty's model code")
    while tokens.popleft() != "{":
        pass
    sketch = Sketch()
    try:
        while tokens[0] != "}":
            _statement(tokens, sketch)
    except IndexError:
        raise InvalidInput("it ends before its closing brace; copy all of the model code") from None
    return sketch


def _statement(tokens: deque[str], sketch: Sketch) -> None:
    if tokens[1] == "=":  # A setting of the drawing, such as its bounding box.
        for _ in range(3):
            tokens.popleft()
        return
    names, first = _names(tokens, sketch), len(sketch.links)
    is_edge = tokens[0] in _ARROWS
    while tokens[0] in _ARROWS:
        arrow, onward = tokens.popleft(), _names(tokens, sketch)
        if len(sketch.links) + len(names) * len(onward) > MOST_EDGES:
            raise InvalidInput(f"it has over {MOST_EDGES:,} edges; split it into domains")
        for left, right in product(names, onward):
            _connect(sketch, left, arrow, right)
        names = onward
    attributes = _attributes(tokens)
    edges = [link.attributes for link in sketch.links[first:]]
    for own in edges if is_edge else [sketch.variables[name] for name in names]:
        own.update(attributes)


def _connect(sketch: Sketch, left: str, arrow: str, right: str) -> None:
    if arrow == "<->":
        hidden = f"common cause of {left} and {right}"
        sketch.variables[hidden] = dict(_MARKS["latent"])
        sketch.links += [Link(hidden, left, {}), Link(hidden, right, {})]
    else:
        sketch.links.append(Link(left, right, {}) if arrow == "->" else Link(right, left, {}))


def _names(tokens: deque[str], sketch: Sketch) -> list[str]:
    """One variable, or several in braces."""
    names = [_word(tokens)] if tokens[0] != "{" else []
    if not names:
        tokens.popleft()
        while tokens[0] != "}":
            names.append(_word(tokens))
        tokens.popleft()
    for name in names:
        sketch.variables.setdefault(name, {})
    return names


def _attributes(tokens: deque[str]) -> Attributes:
    attributes: Attributes = {}
    if tokens[0] != "[":
        return attributes
    tokens.popleft()
    while tokens[0] != "]":
        key = _word(tokens)
        if tokens[0] == "=":
            tokens.popleft()
            value = _word(tokens)
            attributes |= {"size": value, "size_kind": "slope"} if key == "beta" else {key: value}
        attributes |= _MARKS.get(key, {})
    tokens.popleft()
    return attributes


def _word(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if len(token) > 1 and token[0] == '"':
        return re.sub(r"\\(.)", r"\1", token[1:-1], flags=re.DOTALL)
    if not re.fullmatch(r"-?[\w.]+", token):
        raise InvalidInput(f"{token!r} stands where a name should; only ->, <- and <-> edges can be read")
    return token


def write(sketch: Sketch) -> str:
    nodes = (f"{quoted(name)}{_marked(own)}" for name, own in sketch.variables.items())
    edges = (f"{quoted(cause)} -> {quoted(effect)}{listed(own)}" for cause, effect, own, _ in sketch.links)
    return "\n".join(["dag {", *nodes, *edges, "}", ""])


def _marked(attributes: Attributes) -> str:
    marks = [mark for mark in ("latent", "outcome", "exposure") if _MARKS[mark].items() <= attributes.items()]
    said = {key for mark in marks for key in _MARKS[mark]}
    return listed({key: value for key, value in attributes.items() if key not in said}, *marks)
