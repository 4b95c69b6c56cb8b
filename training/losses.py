"""How wrong the network is on a batch. The link head learns from the grid's own proposals and mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from becausal.language.tagger.grid import Mark, Pair, likely_pairs, name_marks
from becausal.language.tagger.lexicon import kinds_of
from becausal.language.tagger.words import first_pieces, piece_ids
from training.network import Network, Verdict
from training.targets import UNKNOWN, Example, LinkTarget

_USUAL_AREA = 24
_CLAUSE_WEIGHT = 0.6
_MOST_PROPOSALS = 6


class Trial(NamedTuple):
    """A pair put to the link head, and the labelled link that it stands for, if any."""

    row: int
    pair: Pair
    target: LinkTarget | None
    named: bool = False


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._frozen: dict[str, Tensor] = {}

    def losses(self, batch: Sequence[Example]) -> tuple[dict[str, Tensor], list[float]]:
        """Each head's summed loss, and how hard each sentence was."""
        kinds = _padded([kinds_of([word.text for word in example.words]) for example in batch])
        present = _padded([[1.0] * len(example.words) for example in batch])
        features = self.network.words(self._word_states(batch) * present[..., None], kinds)
        grids, sides = self.network.grid(features)
        each = [_grid_loss(*row) for row in zip(batch, grids, sides, strict=True)]
        losses = {"grid": torch.stack(each).sum()}
        if trials := [t for row, example in enumerate(batch) for t in _trials(row, example, grids[row])]:
            rows, length = [trial.row for trial in trials], kinds.shape[1]
            roles = torch.tensor([trial.pair.roles(length) for trial in trials])
            marks = torch.tensor([_marks(trial, length) for trial in trials])
            verdict = self.network.links(features[rows], kinds[rows], roles, marks, present[rows])
            losses |= _link_losses(verdict, trials, present[rows])
        return losses, [loss.item() for loss in each]

    def _word_states(self, batch: Sequence[Example]) -> Tensor:
        pieces = _padded([piece_ids(example.words) for example in batch])
        present = (pieces != 0)[:, None, None]
        texts = [example.sentence.text for example in batch]
        if new := [row for row, text in enumerate(texts) if text not in self._frozen]:
            for row, states in zip(new, self.network.encoder.frozen(pieces[new], present[new]), strict=True):
                self._frozen[texts[row]] = states[pieces[row] != 0].half()
        frozen = pad_sequence([self._frozen[text] for text in texts], batch_first=True).float()
        states = self.network.encoder.tuned(frozen, present)
        return states[torch.arange(len(batch))[:, None], _padded([first_pieces(e.words) for e in batch])]


def _padded(rows: Sequence[Sequence[float]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _grid_loss(example: Example, grid: Tensor, sides: Tensor) -> Tensor:
    length = len(example.words)
    wanted, weights = torch.zeros(length, length), torch.ones(length, length)
    for cause, effect in (link.pair for link in example.links):
        cells = (slice(cause.start, cause.stop), slice(effect.start, effect.stop))
        # Two single words would otherwise count for a hundredth of two clauses.
        wanted[cells], weights[cells] = 1, min(4, max(1, (_USUAL_AREA / len(cause) / len(effect)) ** 0.5))
    cells = functional.binary_cross_entropy_with_logits(
        grid[:length, :length], wanted, weights, reduction="sum"
    )
    in_sides = torch.stack([wanted.amax(1), wanted.amax(0)], -1)
    words = functional.binary_cross_entropy_with_logits(sides[:length], in_sides, reduction="sum")
    if example.sentence.is_business:
        return cells / length + words / 10
    return _CLAUSE_WEIGHT * (cells / length / 2 + words / 15)


def _trials(row: int, example: Example, grid: Tensor) -> list[Trial]:
    length = len(example.words)
    proposed = likely_pairs(grid[:length, :length].detach().sigmoid().numpy())[:_MOST_PROPOSALS]
    trials = [Trial(row, pair, _answer(pair, example)) for pair in proposed]
    found = [trial.target for trial in trials]
    trials += [Trial(row, link.pair, link) for link in example.links if link not in found]
    return trials + [trial._replace(named=True) for trial in trials if trial.target and trial.target.names]


def _answer(pair: Pair, example: Example) -> LinkTarget | None:
    """The labelled link that a proposal matches. Where whole clauses are marked, a part of one will do."""

    def fit(link: LinkTarget) -> float:
        return min(
            len(set(ours) & set(theirs))
            / ((len(ours) + len(theirs)) / 2 if example.sentence.is_business else len(ours))
            for ours, theirs in zip(pair, link.pair, strict=True)
        )

    best = max(example.links, key=fit, default=None)
    return best if best and fit(best) >= 0.5 else None


def _marks(trial: Trial, length: int) -> list[Mark]:
    return name_marks(trial.target.names, length) if trial.target and trial.named else [Mark.UNKNOWN] * length


def _link_losses(verdict: Verdict, trials: list[Trial], present: Tensor) -> dict[str, Tensor]:
    def labels(field: str, named: bool) -> Tensor:
        unknown = getattr(LinkTarget, field)
        return torch.tensor(
            [getattr(t.target, field) if t.target and t.named == named else unknown for t in trials]
        )

    real = torch.tensor([UNKNOWN if trial.named else int(trial.target is not None) for trial in trials])
    names = torch.full(verdict.names.shape, UNKNOWN)
    for at, trial in enumerate(trials):
        for side, name in enumerate(trial.target.names if trial.target and not trial.named else ()):
            if name:
                names[at, present[at] > 0, side] = 0
                names[at, list(name), side] = 1
    modality = functional.cross_entropy(
        verdict.modality, labels("modality", False), ignore_index=UNKNOWN, reduction="sum"
    )
    sign = _known((1 + verdict.movements.prod(1)) / 2, labels("positive", True))
    return {
        "real": 0.4 * _known(verdict.real.sigmoid(), real),
        "names": 0.3 * _known(verdict.names.sigmoid(), names),
        "sign": 0.8 * (sign + _known((1 + verdict.movements) / 2, labels("rises", True))),
        "directed": 0.6 * _known(verdict.directed.sigmoid(), labels("directed", True)),
        "denied": 0.6 * _known(verdict.denied.sigmoid(), labels("denied", False)),
        "modality": 0.3 * modality,
    }


def _known(chances: Tensor, labels: Tensor) -> Tensor:
    known = labels != UNKNOWN
    return functional.binary_cross_entropy(
        chances[known] * 0.9998 + 0.0001, labels[known].float(), reduction="sum"
    )
