"""The lower layers of a pretrained BERT. Its top layers serve whole-sentence similarity, and tag worse."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

BASE = "intfloat/e5-small-v2"
WIDTH, HEADS, LAYERS, FROZEN_LAYERS = 384, 12, 9, 3
_STORED_AS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mixed_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.mixed_norm, self.norm = nn.LayerNorm(WIDTH, eps=1e-12), nn.LayerNorm(WIDTH, eps=1e-12)
        self.dropout = nn.Dropout(0.1)

    def forward(self, states: Tensor, present: Tensor | None) -> Tensor:
        query, key, value = (
            part(states).reshape(states.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attended = functional.scaled_dot_product_attention(query, key, value, attn_mask=present)
        states = self.mixed_norm(states + self.dropout(self.mix(attended.transpose(1, 2).flatten(2))))
        return self.norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        stored = load_file(hf_hub_download(BASE, "model.safetensors"))
        table = stored["embeddings.word_embeddings.weight"]
        # Rounded to bytes before training, so the shipped table is exactly the one trained with.
        scales = table.abs().amax(1, keepdim=True) / 127
        self.register_buffer("table", (table / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)
        places = stored["embeddings.position_embeddings.weight"][:256]
        self.register_buffer("places", places + stored["embeddings.token_type_embeddings.weight"][0])
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self._fill(self.norm, stored, "embeddings.LayerNorm")
        for number, layer in enumerate(self.layers):
            for ours, theirs in _STORED_AS.items():
                self._fill(getattr(layer, ours), stored, f"encoder.layer.{number}.{theirs}")
        for frozen in (self.norm, *self.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        for layer in self.layers[:FROZEN_LAYERS]:
            layer.dropout = nn.Identity()

    @staticmethod
    def _fill(module: nn.Module, stored: dict[str, Tensor], prefix: str) -> None:
        module.load_state_dict({name: stored[f"{prefix}.{name}"] for name in ("weight", "bias")})

    def frozen(self, pieces: Tensor, present: Tensor | None = None) -> Tensor:
        """The part that training never changes, so its output can be kept between epochs."""
        states = self.norm(self.table[pieces].float() * self.scales[pieces] + self.places[: pieces.shape[1]])
        for layer in self.layers[:FROZEN_LAYERS]:
            states = layer(states, present)
        return states

    def tuned(self, states: Tensor, present: Tensor | None = None) -> Tensor:
        for layer in self.layers[FROZEN_LAYERS:]:
            states = layer(states, present)
        return states
