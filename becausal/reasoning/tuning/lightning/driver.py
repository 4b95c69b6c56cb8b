"""Runs Agent Lightning's APO. It is a script for the library's environment, and imports nothing of ours.

It holds no key and reaches no store. For each rollout and each call of the LLM it writes a line of JSON to
the process that started it, and reads a line back.
"""

import asyncio
import json
import os
import sys
import threading
from types import SimpleNamespace
from typing import Any

# The library prints, so standard output is taken for the messages before it is imported.
_messages = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
_one_at_a_time = threading.Lock()


def ask(**message: Any) -> Any:
    with _one_at_a_time:
        print(json.dumps(message), file=_messages, flush=True)
        if not (line := sys.stdin.readline()):
            os._exit(0)  # The worker is done with us, or gone; the library's threads would linger.
        return json.loads(line)


async def complete(messages: list[dict[str, Any]], **_: Any) -> Any:
    """The one method of OpenAI's client that APO calls."""
    text = await asyncio.to_thread(ask, complete=messages)
    return SimpleNamespace(choices=[SimpleNamespace(message=SimpleNamespace(content=text))])


def optimise(plan: dict[str, Any]) -> str:
    import agentlightning as agl
    from opentelemetry import trace

    def rehearse(task: int, prompt_template: agl.PromptTemplate) -> float:
        result = ask(rollout={"task": task, "instructions": prompt_template.template})
        trace.get_tracer("becausal").start_span(plan["span"], attributes=result["attributes"]).end()
        return float(result["reward"])

    class Store(agl.InMemoryLightningStore):  # type: ignore[misc]
        async def wait_for_rollouts(self, *, rollout_ids: list[str], timeout: float | None = None) -> Any:
            """APO looks without waiting and then sleeps, which would cost two seconds for each batch."""
            return await super().wait_for_rollouts(rollout_ids=rollout_ids, timeout=timeout or 30)

    client = SimpleNamespace(chat=SimpleNamespace(completions=SimpleNamespace(create=complete)))
    algorithm, tracer = agl.APO(client, **plan["search"]), agl.OtelTracer()
    trainer = agl.Trainer(
        algorithm=algorithm,
        tracer=tracer,
        store=Store(),
        adapter=agl.TraceToMessages(),
        runner=agl.LitAgentRunner(tracer, poll_interval=0.1, interval_jitter=0.01),
        strategy=agl.SharedMemoryExecutionStrategy(main_thread="algorithm", graceful_delay=0.1),
        initial_resources={"prompt": agl.PromptTemplate(template=plan["instructions"], engine="f-string")},
    )
    trainer.fit(agl.rollout(rehearse), plan["train"], val_dataset=plan["validate"])
    return str(algorithm.get_best_prompt().template)


if __name__ == "__main__":
    try:
        ask(best=optimise(ask(plan=True)))
    except Exception as error:
        # Its message may repeat a document's words.
        ask(fault=type(error).__name__)
