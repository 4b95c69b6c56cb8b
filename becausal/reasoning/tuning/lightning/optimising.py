"""Starts the optimiser's process and serves it. Its calls of the LLM pass through our limits and budget."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from becausal.language.llm import Llm
from becausal.reasoning.tuning.rollouts import CHAT_SPAN, Chat
from becausal.schema.errors import BecausalError
from becausal.schema.llm import Message
from becausal.schema.runs import Json

_DRIVER = Path(__file__).with_name("driver.py")
_BRANCHES = 3
_CRITIQUED = 4
_MOST_VALIDATED = 12
_A_DAY = 24 * 3600.0


class Tried(NamedTuple):
    chat: Chat
    reward: float
    notes: tuple[str, ...]


def optimise(
    python: Path, llm: Llm, instructions: str, tasks: int, rounds: int, attempt: Callable[[str, int], Tried]
) -> str:
    """The best wording found. `attempt` tries one on a task, by number."""
    with _process(python) as (hear, tell):
        while "best" not in (message := hear()):
            if "plan" in message:
                tell(_plan(instructions, tasks, rounds))
            elif "rollout" in message:
                tell(_graded(attempt(message["rollout"]["instructions"], message["rollout"]["task"])))
            elif "complete" in message:
                tell(_completed(llm, message["complete"]))
            else:
                raise BecausalError(
                    f"Agent Lightning stopped ({message.get('fault', 'with no word')}); check the server's "
                    "memory and, if BECAUSAL_TUNE_PYTHON is set, that it has agentlightning[apo] 0.3.0."
                )
    return str(message["best"]).strip()


def _plan(instructions: str, tasks: int, rounds: int) -> Json:
    """It critiques on some of its tasks, and chooses among wordings on the others."""
    validated = min(_MOST_VALIDATED, tasks // 2)
    return {
        "instructions": instructions,
        "span": CHAT_SPAN,
        "validate": list(range(validated)),
        "train": list(range(validated, tasks)),
        "search": {
            "beam_rounds": rounds,
            "beam_width": 1,
            "branch_factor": _BRANCHES,
            "gradient_batch_size": _CRITIQUED,
            "val_batch_size": validated,
            "rollout_batch_timeout": _A_DAY,
        },
    }


def _graded(tried: Tried) -> Json:
    """A critique is better for knowing where the marks were lost."""
    lost = "; ".join(tried.notes) or "nowhere"
    grader = {
        "gen_ai.prompt.2.role": "system",
        "gen_ai.prompt.2.content": f"The grader took marks off: {lost}.",
    }
    return {"reward": tried.reward, "attributes": tried.chat.attributes() | grader}


def _completed(llm: Llm, messages: list[Json]) -> str:
    def text_of(message: Json) -> str:
        content = message["content"]
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)

    system = "\n\n".join(text_of(each) for each in messages if each["role"] == "system")
    said = [Message(role=each["role"], text=text_of(each)) for each in messages if each["role"] != "system"]
    return llm.complete("tune", said, system)


@contextmanager
def _process(python: Path) -> Iterator[tuple[Callable[[], Json], Callable[[Any], None]]]:
    """It gets none of our environment. What it prints or leaves on disk may hold quotes, and is dropped."""
    with tempfile.TemporaryDirectory(prefix="becausal-tune-") as scratch:
        environment = {
            "PATH": f"{python.parent}{os.pathsep}{os.defpath}",
            "HOME": scratch,
            "TMPDIR": scratch,
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",  # Or importing it would fetch a list of prices.
        }
        child = subprocess.Popen(
            [python, "-I", _DRIVER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=environment,
        )
        assert child.stdin and child.stdout
        to_child, from_child = child.stdin, child.stdout

        def tell(reply: Any) -> None:
            with suppress(BrokenPipeError):  # The next read says so.
                to_child.write(json.dumps(reply).encode() + b"\n")
                to_child.flush()

        try:
            yield lambda: dict(json.loads(from_child.readline() or "{}")), tell
        finally:
            child.kill()
            child.communicate()
