"""python -m training.export CHECKPOINT: writes the two ONNX graphs that the reader runs."""

import tempfile
from pathlib import Path

import click
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from becausal.language.tagger.words import WEIGHTS
from training.network import FEATURES, Network, Verdict


class SentenceGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, firsts: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        states = self.network.encoder.tuned(self.network.encoder.frozen(pieces))
        features = self.network.words(states[:, firsts], kinds)
        return features, self.network.grid(features)[0][0].sigmoid()


class LinkGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.links = network.links

    def forward(self, features: Tensor, kinds: Tensor, roles: Tensor, marks: Tensor) -> tuple[Tensor, ...]:
        return tuple(
            part[0] for part in self.links(features, kinds, roles, marks, torch.ones_like(kinds).float())
        )


def _write(graph: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...], path: Path) -> None:
    lengths = {name: {min(1, sample.dim() - 1): f"{name}_length"} for name, sample in inputs.items()}
    names = {"input_names": list(inputs), "output_names": list(outputs), "dynamic_axes": lengths}
    with tempfile.TemporaryDirectory() as scratch:
        exact, small = Path(scratch) / "exact.onnx", path.with_suffix(".partial")
        torch.onnx.export(
            graph.eval(), tuple(inputs.values()), exact, opset_version=17, dynamo=False, **names
        )
        # Full-range bytes overflow on processors without VNNI, so weights use seven bits.
        quantize_dynamic(exact, small, ["MatMul", "LSTM"], per_channel=True, reduce_range=True)
    small.replace(path)


@click.command()
@click.argument("checkpoint", type=click.Path(exists=True, path_type=Path))
def main(checkpoint: Path) -> None:
    network = Network()
    network.load_state_dict(torch.load(checkpoint)["network"])
    words = torch.tensor([[0, 1, 3, 2, 0]])
    sentence = {"pieces": torch.arange(101, 109)[None], "firsts": torch.arange(1, 6), "kinds": words}
    link = {"features": torch.zeros(1, 5, FEATURES), "kinds": words, "roles": words + 0, "marks": words + 0}
    _write(SentenceGraph(network), sentence, ("features", "grid"), WEIGHTS / "sentence.onnx")
    _write(LinkGraph(network), link, Verdict._fields, WEIGHTS / "link.onnx")


if __name__ == "__main__":
    main()
