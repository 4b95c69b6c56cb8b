"""YAML that people write by hand, read so that nothing in it is silently mistaken."""

from typing import Any

import yaml

from becausal.schema.errors import InvalidInput


class _Loader(yaml.BaseLoader):
    """Every value is text, so that `no` stays a word. Aliases and repeated keys are refused."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent) or event.tag or event.anchor:
            problem = "a value that begins with !, & or * must be in quotes"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        return super().compose_node(parent, index)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_strictly(text: str, what: str) -> object:
    """None where it cannot be read and no line is to blame."""
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidInput(f"Line {line} of {what} is not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, RecursionError):
        return None
