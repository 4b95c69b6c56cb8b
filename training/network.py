"""The heads on top of the encoder: a grid that proposes links, and a head that judges and describes each."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from becausal.language.tagger.grid import Mark, Role
from becausal.language.tagger.lexicon import LOWERING, Kind
from becausal.schema.claims import Modality
from training.encoder import WIDTH, Encoder

FEATURES, CELL, LINK = 192, 48, 128
FARTHEST = 40
JUDGED = ("real", "denied", "undirected", *Modality)


class WordHead(nn.Module):
    """Adds word order and the lexicon to the encoder's states."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Embedding(len(Kind), 16)
        self.norm = nn.LayerNorm(WIDTH)
        self.order = nn.LSTM(WIDTH + 16, FEATURES // 2, batch_first=True, bidirectional=True)
        self.direct = nn.Linear(WIDTH, FEATURES)
        self.dropout = nn.Dropout(0.1)

    def forward(self, states: Tensor, kinds: Tensor) -> Tensor:
        states = self.dropout(self.norm(states))
        ordered, _ = self.order(torch.cat([states, self.kinds(kinds)], -1))
        return self.direct(states) + 2 * ordered


class GridHead(nn.Module):
    """Scores each pair of words from the two words, their distance, and what stands between them."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = nn.Linear(FEATURES, 5 * CELL)
        self.distances = nn.Embedding(2 * FARTHEST + 1, CELL)
        self.score = nn.Linear(CELL, 1)
        self.sides = nn.Linear(FEATURES, 2)
        steps = torch.arange(-FARTHEST, FARTHEST + 1.0)[:, None]
        self.distances.weight.data = (
            steps.sign() * torch.randn(CELL) * 0.5 + steps.abs() * torch.randn(CELL) / 80
        )
        nn.init.constant_(self.score.bias, -1.0)
        nn.init.constant_(self.sides.bias, -1.5)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of each cell, and of each word being in any cause or any effect."""
        parts = self.parts(features)
        cause, effect, left, right, passed = (parts[..., n * CELL : (n + 1) * CELL] for n in range(5))
        at = torch.arange(features.shape[1])
        distance = self.distances((at[None] - at[:, None]).clamp(-FARTHEST, FARTHEST) + FARTHEST)
        passed = passed.cumsum(1) / 8
        cells = (cause - passed)[:, :, None] + (effect + passed)[:, None] + distance
        sides = self.sides(features)
        chances = functional.logsigmoid(sides)
        alone = chances[:, :, None, 0] + chances[:, None, :, 1]
        return self.score(cells.relu())[..., 0] + left @ right.transpose(1, 2) / CELL**0.5 + alone, sides


class Verdict(NamedTuple):
    """Logits, but for `movements`, which runs from -1 (down) to 1 (up) for each side."""

    real: Tensor
    denied: Tensor
    directed: Tensor
    modality: Tensor
    names: Tensor
    movements: Tensor


class LinkHead(nn.Module):
    """Rereads the sentence with one pair of spans marked: first to choose names, then with the names known.

    A side moves up unless an odd number of words turn it over, as "curbed" and "decline" each do.
    """

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(FEATURES, LINK)
        self.roles = nn.Embedding(len(Role), LINK)
        self.marks = nn.Embedding(len(Mark), LINK)
        self.kinds = nn.Embedding(len(Kind), LINK)
        self.order = nn.LSTM(LINK, LINK // 2, batch_first=True, bidirectional=True)
        self.each = nn.Sequential(nn.Linear(2 * LINK, LINK), nn.ReLU())
        self.names, self.turns = nn.Linear(LINK, 2), nn.Linear(LINK, 2)
        self.whole = nn.Sequential(nn.LayerNorm(3 * LINK), nn.Linear(3 * LINK, len(JUDGED)))
        self.cues = nn.Linear(LINK, len(JUDGED))
        self.usual_cues = nn.Embedding.from_pretrained(_usual_cues(), freeze=False)
        self.usual_turns = nn.Embedding.from_pretrained(_usual_turns(), freeze=False)
        for table in (self.roles, self.marks, self.kinds):
            nn.init.normal_(table.weight, std=0.5)
        for layer in (self.turns, self.cues, self.whole[1]):
            nn.init.zeros_(layer.weight)
        self.whole[1].bias.data = torch.tensor([0.0, -3, -3, 3, 0, 0])

    def forward(
        self, features: Tensor, kinds: Tensor, roles: Tensor, marks: Tensor, present: Tensor
    ) -> Verdict:
        present = present[..., None]
        words = (self.narrow(features) + self.roles(roles) + self.marks(marks) + self.kinds(kinds)) * present
        states = self.each(torch.cat([words, self.order(words)[0]], -1)) * present
        sides = [(roles == role).float()[..., None] for role in (Role.CAUSE.value, Role.EFFECT.value)]
        pooled = [(states * side).sum(1) / side.sum(1) for side in sides]
        whole = self.whole(torch.cat([*pooled, states.amax(1)], -1))
        # One word, such as "may", can settle a judgement, so the strongest cue counts and not the mean.
        cues = self.cues(states) + self.usual_cues(kinds * len(Role) + roles)
        whole = whole + (cues - 100 * (1 - present)).amax(1)
        usual = self.usual_turns((kinds * len(Role) + roles) * len(Mark) + marks)
        movements = (1 - 2 * torch.sigmoid(usual + self.turns(states)) * present).prod(1)
        return Verdict(whole[:, 0], whole[:, 1], -whole[:, 2], whole[:, 3:], self.names(states), movements)


def _usual_cues() -> Tensor:
    """The starting rule: a word of denial or doubt counts most when it stands between the spans."""
    logits = torch.zeros(len(Kind), len(Role), len(JUDGED))
    cues = {
        Kind.NEGATION: "denied",
        Kind.INFLUENCE: "undirected",
        Kind.HEDGE: Modality.HEDGED,
        Kind.FORECAST: Modality.FORECAST,
    }
    for kind, judged in cues.items():
        logits[kind, :, JUDGED.index(judged)] = 2.0
        logits[kind, Role.BETWEEN, JUDGED.index(judged)] = 4.0
    return logits.flatten(0, 1)


def _usual_turns() -> Tensor:
    """The starting rule: a lowering word outside the name turns its own side, or the effect if between."""
    logits = torch.full((len(Kind), len(Role), len(Mark), 2), -6.0)
    for kind in LOWERING:
        logits[kind, :, Mark.NEITHER] = -3.0
        logits[kind, Role.CAUSE, Mark.NEITHER, 0] = logits[kind, Role.EFFECT, Mark.NEITHER, 1] = 2.0
        logits[kind, Role.BETWEEN, Mark.NEITHER, 1] = 0.7
    return logits.flatten(0, 2)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.words, self.grid, self.links = Encoder(), WordHead(), GridHead(), LinkHead()
