"""Loads a local model's weights when they are first needed, and lets them go when they are not."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from becausal.runtime import memory, metrics, tracing
from becausal.schema.errors import Unavailable

IDLE_SECONDS = 300.0

# transformers swaps torch's global state while it builds a model, so two loads must not overlap.
_LOADING = threading.Lock()


class Weights:
    """One sentence-transformers model: `kind` is its class, and `name` a hub name or a folder."""

    def __init__(self, kind: str, name: str, *, stays: bool = False) -> None:
        """Unless it `stays`, it is unloaded when it has long been idle."""
        self._kind = kind
        self._name = name
        self._model: Any = None
        self._in_use = threading.Lock()
        self._stays = stays
        self._last_used = 0.0

    @contextmanager
    def borrowed(self, *, one_core: bool = False) -> Iterator[Any]:
        """One thread at a time: a fast tokenizer is not re-entrant, and torch already uses every core."""
        with self._in_use:
            if self._model is None:
                with _LOADING:
                    self._model = self._load()
                threading.Thread(target=self._rest_when_idle, name="weights", daemon=True).start()
            _use_cores(one_core)
            began = self._last_used = time.perf_counter()
            with tracing.detail("local model", {"gen_ai.request.model": self._name}):
                yield self._model
            metrics.MODEL_SECONDS.add(Path(self._name).name, amount=time.perf_counter() - began)

    def _rest_when_idle(self) -> None:
        tidied = 0.0
        while True:
            time.sleep(IDLE_SECONDS / 10)
            with self._in_use:
                if tidied < self._last_used < time.perf_counter() - IDLE_SECONDS:
                    self._model, tidied = self._model if self._stays else None, self._last_used
                    memory.give_back()
                    if self._model is None:
                        return

    def _load(self) -> Any:
        build = _model_class(self._kind)
        # Half-precision checkpoints are several times slower on a CPU.
        options = {"model_kwargs": {"dtype": "float32"}}
        # A download that is under way, or was cut short, can load without complaint and give nonsense.
        whole = _mark_of_whole(self._name)
        if self._last_used or whole.exists() or Path(self._name).is_dir():
            with suppress(OSError, ValueError):
                return build(self._name, local_files_only=True, **options)
        try:
            model = build(self._name, **options)
        except (OSError, ValueError) as error:
            raise Unavailable(
                f"The model {self._name} could not be loaded ({str(error).partition(chr(10))[0]}); "
                "check its name and the connection to huggingface.co, or name a folder that holds it."
            ) from error
        if _is_on_the_hub(self._name):
            with suppress(OSError):
                whole.touch()
        return model


def _use_cores(only_one: bool) -> None:
    """The setting belongs to the calling thread."""
    import torch

    every = _all_cores()  # Asked before anything is changed.
    wanted = 1 if only_one else every
    if torch.get_num_threads() != wanted:
        torch.set_num_threads(wanted)


@cache
def _all_cores() -> int:
    import torch

    return int(torch.get_num_threads())


def _mark_of_whole(name: str) -> Path:
    """In the model's own folder of the hub's cache, so that it goes when the model does."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = os.environ.get("SENTENCE_TRANSFORMERS_HOME") or HF_HUB_CACHE
    return Path(folder, f"models--{name.replace('/', '--')}", ".whole")


def _is_on_the_hub(name: str) -> bool:
    """With no answer from the hub, a load takes whatever part is cached, and proves nothing."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        return bool(get_hf_file_metadata(hf_hub_url(name, "config.json")))
    except Exception:  # Its errors come from several libraries.
        return False


def _model_class(kind: str) -> Callable[..., Any]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import sentence_transformers  # Takes seconds, so only a process that runs a model pays for it.

    model_class: Callable[..., Any] = getattr(sentence_transformers, kind)
    return model_class


def by_length(lengths: list[int], budget: int) -> Iterator[list[int]]:
    """Positions in batches of like length and bounded padded size, which stay in the processor's cache."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and lengths[position] * (len(batch) + 1) > budget:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def run_batched(
    weights: Weights, inputs: list[Any], run: Callable[[Any, list[Any]], Any], *, one_core: bool = False
) -> list[Any]:
    """Texts or pairs of texts in, one row out for each. Other threads get the model between batches."""
    lengths = [len(item if isinstance(item, str) else "".join(item)) + 20 for item in inputs]
    rows: dict[int, Any] = {}
    for batch in by_length(lengths, budget=4000):
        with weights.borrowed(one_core=one_core) as model:
            rows.update(zip(batch, run(model, [inputs[i] for i in batch]).tolist(), strict=True))
    return [rows[position] for position in range(len(inputs))]


def readable(text: str) -> str:
    """Tokenizers refuse lone surrogates, and spend tokens on runs of white space."""
    return " ".join(text.encode("utf-8", "replace").decode().split())
