"""fairseq's pre-norm Transformer, with its parameter names, from the halves of transformers' M2M100."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers.models.m2m_100.modeling_m2m_100 import M2M100Config, M2M100Decoder, M2M100Encoder

from hangul_rules.nmt.codec import END, PAD, Side
from hangul_rules.nmt.examples import Example
from hangul_rules.nmt.recipe import Shape
from hangul_rules.nmt.weights import is_pre_norm, read_weights, shape_of, write_weights


class Transformer(nn.Module):
    def __init__(self, shape: Shape, source: Side, target: Side, dropout: float) -> None:
        super().__init__()
        self.shape, self.source, self.target = shape, source, target
        self.encoder = M2M100Encoder(_config(shape, source, dropout))
        self.decoder = M2M100Decoder(_config(shape, target, dropout))
        self.decoder.output_projection = nn.Linear(shape.width, len(target.vocabulary), bias=False)
        for embedding in (self.encoder.embed_tokens, self.decoder.embed_tokens):
            nn.init.normal_(embedding.weight, std=shape.width**-0.5)
        # Most of a conversion is copying, which is learnt sooner if a token starts as the same vector everywhere.
        shared = len(list(takewhile(bool, map(str.__eq__, source.vocabulary, target.vocabulary))))
        with torch.no_grad():
            self.encoder.embed_tokens.weight[:shared] = self.decoder.embed_tokens.weight[:shared]
            self.decoder.output_projection.weight[:] = self.decoder.embed_tokens.weight / 2

    @classmethod
    def load(cls, folder: Path, heads: int, dropout: float) -> "Transformer":
        weights = read_weights(folder)
        if not is_pre_norm(weights):
            raise ValueError(f"the model in {folder} is post-norm, and only fairseq can train it further")
        model = cls(shape_of(weights, heads), Side.load(folder / "source"), Side.load(folder / "target"), dropout)
        model.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        return model

    def save(self, folder: Path) -> None:
        weights = {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}
        write_weights(folder, weights, self.shape.heads, self.source, self.target)

    def forward(self, sources: Tensor, labels: Tensor) -> dict[str, Tensor]:
        mask = sources != PAD
        encoded = self.encoder(input_ids=sources, attention_mask=mask).last_hidden_state
        previous = nn.functional.pad(labels[:, :-1], (1, 0), value=END)
        decoded = self.decoder(
            input_ids=previous, encoder_hidden_states=encoded, encoder_attention_mask=mask, use_cache=False
        ).last_hidden_state
        real = labels != PAD
        return {"loss": nn.functional.cross_entropy(self.decoder.output_projection(decoded[real]), labels[real])}

    def batch(self, examples: Sequence[Example]) -> Mapping[str, Tensor]:
        return {
            "sources": _padded([self.source.numbers(example.source, example.tag) for example in examples]),
            "labels": _padded([self.target.numbers(example.target) for example in examples]),
        }


def _padded(rows: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PAD)


def _config(shape: Shape, side: Side, dropout: float) -> M2M100Config:
    return M2M100Config(
        vocab_size=len(side.vocabulary),
        d_model=shape.width,
        encoder_layers=shape.encoder_layers,
        decoder_layers=shape.decoder_layers,
        encoder_attention_heads=shape.heads,
        decoder_attention_heads=shape.heads,
        encoder_ffn_dim=shape.encoder_feedforward,
        decoder_ffn_dim=shape.decoder_feedforward,
        dropout=dropout,
        attention_dropout=0.0,
        encoder_layerdrop=0.0,
        decoder_layerdrop=0.0,
        attn_implementation="sdpa" if torch.cuda.is_available() else "eager",  # on a CPU, sdpa takes twice as long
    )
