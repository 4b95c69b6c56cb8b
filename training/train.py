"""python -m training.train DATA CHECKPOINT [MINUTES]: trains for a fixed time, and resumes if stopped."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import torch

from becausal.language.tagger.words import piece_ids
from training.corpora import load_sentences
from training.drills import drill, plain_variables
from training.encoder import FROZEN_LAYERS
from training.losses import Learner
from training.network import Network
from training.targets import Example, example_of

ENCODER_RATE, HEAD_RATE, RATE_BY_LAYER = 2.2e-4, 1.5e-3, 0.87
BATCH_PIECES, MOST_PIECES = 480, 110
WARM_UP_STEPS, SAVE_EVERY = 60, 100
EASY = 0.05
DRILLS = 600


class Training:
    def __init__(self, checkpoint: Path, seconds: float) -> None:
        self.checkpoint, self.seconds = checkpoint, seconds
        self.network = Network()
        self.learner = Learner(self.network)
        self.optimiser = torch.optim.AdamW(_parameter_groups(self.network), betas=(0.9, 0.98), fused=True)
        self.hardness: dict[str, float] = {}
        self.spent, self.steps = 0.0, 0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self.network.load_state_dict(saved["network"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.hardness, self.spent, self.steps = saved["progress"]

    def epoch(self, examples: list[Example]) -> None:
        chosen = [example for example in examples if random.random() < self._chance(example)]
        totals: Counter[str] = Counter()
        for batch in _batches(chosen):
            if self.spent >= self.seconds:
                break
            totals.update(self._step(batch))
            if self.steps % SAVE_EVERY == 0:
                self._save(totals)
        self._save(totals)

    def _chance(self, example: Example) -> float:
        """Time goes to business sentences, and not to those that plainly hold no claim."""
        easy = not example.links and self.hardness.get(example.sentence.text, 1) < EASY
        if example.sentence.is_business:
            return 0.3 if easy else 1
        return 0.45 if example.links else 0.03 if easy else 0.08

    def _step(self, batch: list[Example]) -> dict[str, float]:
        began = time.monotonic()
        self.steps += 1
        pace = min(1, self.steps / WARM_UP_STEPS, 1.4 * (1 - self.spent / self.seconds))
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * pace
        losses, hardness = self.learner.losses(batch)
        (sum(losses.values()) / 12).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self.optimiser.step()
        self.optimiser.zero_grad()
        self.hardness.update(zip((example.sentence.text for example in batch), hardness, strict=True))
        self.spent += time.monotonic() - began
        return {"sentences": len(batch)} | {name: loss.item() for name, loss in losses.items()}

    def _save(self, totals: Counter[str]) -> None:
        state = {"network": self.network.state_dict(), "optimiser": self.optimiser.state_dict()}
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(state | {"progress": (self.hardness, self.spent, self.steps)}, partial)
        partial.replace(self.checkpoint)
        seen = totals["sentences"]
        means = " ".join(
            f"{name} {total / seen:.3f}" for name, total in totals.items() if name != "sentences"
        )
        print(f"{self.spent / 60:.1f} min, step {self.steps}, {seen} sentences: {means}", flush=True)


def _parameter_groups(network: Network) -> list[dict[str, object]]:
    heads = [p for head in (network.words, network.grid, network.links) for p in head.parameters()]
    layers = reversed(network.encoder.layers[FROZEN_LAYERS:])
    return [{"params": heads, "peak": HEAD_RATE}] + [
        {"params": list(layer.parameters()), "peak": ENCODER_RATE * RATE_BY_LAYER**depth}
        for depth, layer in enumerate(layers)
    ]


def _batches(examples: list[Example]) -> Iterator[list[Example]]:
    """Sentences of like length go together, so that little time is spent on padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(piece_ids(e.words)) + 2 * random.random()):
        if len(batches[-1]) * len(piece_ids(example.words)) >= BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    yield from random.sample(batches, len(batches))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("checkpoint", type=click.Path(path_type=Path))
@click.argument("minutes", default=58.0)
def main(data: Path, checkpoint: Path, minutes: float) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    training = Training(checkpoint, minutes * 60)
    while training.spent < training.seconds:
        random.seed(training.steps)
        sentences = [sentence for sentence in load_sentences(data) if not sentence.held_out]
        variables = plain_variables(sentences)
        examples = map(example_of, sentences + [drill(variables) for _ in range(DRILLS)])
        training.epoch([e for e in examples if e.words and len(piece_ids(e.words)) <= MOST_PIECES])


if __name__ == "__main__":
    main()
