"""Any sequence-to-sequence model that transformers knows, such as KoBART."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from hangul_rules.nmt.folder import Card
from hangul_rules.nmt.hub import IGNORED, load_pretrained, parts
from hangul_rules.nmt.model import longest_output

# How the many-language models name Korean and English: the token that shows the family, the source, the first output.
_LANGUAGE_CODES = (("kor_Hang", "kor_Hang", "eng_Latn"), ("ko_KR", "ko_KR", "en_XX"), ("__ko__", "ko", "__en__"))


class Pretrained:
    def __init__(self, name: Path, card: Card) -> None:
        self.card = card
        self.network, self._tokenizer = load_pretrained(name, AutoModelForSeq2SeqLM)
        self._positions: int = getattr(self.network.config, "max_position_embeddings", 512)
        self._opening: dict[str, int] = {}
        number = self._tokenizer.convert_tokens_to_ids
        for token, korean, english in _LANGUAGE_CODES:
            if hasattr(self._tokenizer, "src_lang") and number(token) != self._tokenizer.unk_token_id:
                self._tokenizer.src_lang, self._opening = korean, {"forced_bos_token_id": number(english)}
                self._tokenizer.tgt_lang = english.strip("_") if card.targets in ([], ["en"]) else korean

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def fits(self, text: str) -> bool:
        return len(self._tokenizer(text).input_ids) < self._positions // 2

    def holds(self, example: tuple[str, str, str]) -> bool:
        return all(tensor.shape[1] <= self._positions for tensor in self.batch([example]).values())

    def batch(self, examples: Sequence[tuple[str, str, str]]) -> Mapping[str, Tensor]:
        """Tensors from sources, targets and tags."""
        end = self._tokenizer.eos_token_id
        rows = self._tokenizer(text_target=[target for _, target, _ in examples]).input_ids
        labels = [torch.tensor(row if end in row else [*row, end]) for row in rows]  # KoBART's tokenizer adds none
        inputs = self._inputs([(source, tag) for source, _, tag in examples])
        return {**inputs, "labels": pad_sequence(labels, batch_first=True, padding_value=IGNORED)}

    def hypotheses(self, sources: Sequence[str], to: str, beam: int) -> list[list[tuple[str, float]]]:
        found: list[tuple[str, float]] = []
        for part in parts(sources):
            output = self.network.generate(
                **self._on_device(self._inputs([(source, to) for source in part])),
                **(self._opening if to == "en" else {}),
                do_sample=False,
                num_beams=max(beam, 2),  # only a beam search reports scores
                num_return_sequences=beam,
                max_length=min(self._positions, longest_output(part)),
                output_scores=True,
                return_dict_in_generate=True,
            )
            texts = self._tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
            found += zip((" ".join(text.split()) for text in texts), output.sequences_scores.tolist(), strict=True)
        return [found[first : first + beam] for first in range(0, len(found), beam)]

    @torch.inference_mode()
    def log_probabilities(self, pairs: Sequence[tuple[str, str]], to: str) -> list[list[float]]:
        rows = []
        for part in parts(pairs):
            batch = self._on_device(self.batch([(*pair, to) for pair in part]))
            logits, labels = self.network(**batch).logits.float(), batch["labels"]
            losses = torch.nn.functional.cross_entropy(logits.transpose(1, 2), labels, reduction="none")
            rows += [(-row[real]).tolist() for row, real in zip(losses, labels != IGNORED, strict=True)]
        return rows

    def _inputs(self, tagged: list[tuple[str, str]]) -> Mapping[str, Tensor]:
        texts = [f"<{tag}> {text}" if len(self.card.directions) > 1 else text for text, tag in tagged]
        inputs = self._tokenizer(texts, padding=True, return_tensors="pt")
        return {name: inputs[name] for name in ("input_ids", "attention_mask")}

    def _on_device(self, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return {name: tensor.to(self.network.device) for name, tensor in tensors.items()}
