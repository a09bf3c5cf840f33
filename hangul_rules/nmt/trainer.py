"""The one training loop, on transformers' `Trainer`. It knows nothing of translation."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import torch
from accelerate.utils import broadcast_object_list
from torch import Tensor, nn
from transformers import EarlyStoppingCallback, Trainer, TrainerCallback, TrainingArguments

from hangul_rules.nmt.recipe import Training

Batch = TypeVar("Batch")


def fit(
    model: nn.Module,
    batches: Sequence[Batch],
    dev: Sequence[Batch],
    tensors: Callable[[Batch], Mapping[str, Tensor]],
    settings: Training,
    seed: int,
    checkpoints: Path,
) -> tuple[int, bool]:
    """Go on from the last whole checkpoint, and leave `model` at its best.

    Returns the steps taken, and whether training ended before its time ran out.
    """
    precision = _best_precision() if settings.precision == "auto" else settings.precision
    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        seed=seed,
        use_cpu=not torch.accelerator.is_available(),
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        max_steps=settings.steps or -1,
        num_train_epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        warmup_steps=settings.warmup,
        weight_decay=settings.weight_decay,
        per_device_train_batch_size=1,  # an item is a whole batch already
        per_device_eval_batch_size=1,
        eval_strategy="steps",
        eval_steps=settings.check_every,
        save_steps=settings.check_every,
        logging_steps=settings.check_every,
        save_total_limit=2,
        load_best_model_at_end=True,
        restore_callback_states_from_checkpoint=True,
        prediction_loss_only=True,
        label_names=["labels"],
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        ddp_find_unused_parameters=False,
        report_to="none",
    )
    if arguments.n_gpu > 1:  # one process would take a batch for each, and the collator reads only the first
        raise ValueError("there are several GPUs: start with torchrun, or choose one with CUDA_VISIBLE_DEVICES")
    deadline = _Deadline(settings.minutes)
    training = _Epochs(batches, tensors, seed)
    trainer = Trainer(
        model,
        arguments,
        data_collator=itemgetter(0),
        train_dataset=training,
        eval_dataset=_Epochs(dev, tensors, seed),
        callbacks=[training, deadline, EarlyStoppingCallback(settings.patience)],
        optimizers=(_Muon(model, settings) if settings.optimizer == "muon" else None, None),
    )
    trainer.train(resume_from_checkpoint=_last_whole(checkpoints))
    trainer.accelerator.wait_for_everyone()
    if not all(weight.half().isfinite().all() for weight in model.parameters()):
        raise ValueError("training diverged; lower learning_rate, and choose a new folder")
    return trainer.state.global_step, not deadline.cut_short


def _best_precision() -> str:
    if torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if cpu_has_bf16() and not torch.accelerator.is_available() else "fp32"


def cpu_has_bf16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _last_whole(checkpoints: Path) -> str | None:
    """The trainer's state is written last, so a checkpoint that a kill cut off has none, or only part of one."""
    steps = {}
    for state in checkpoints.glob("checkpoint-*/trainer_state.json"):
        try:
            steps[str(state.parent)] = json.loads(state.read_bytes())["global_step"]
        except ValueError:
            continue
    return max(steps, key=steps.__getitem__, default=None)


class _Epochs(TrainerCallback, Generic[Batch]):  # type: ignore[misc]
    """The batches as tensors. What is drawn for one depends on the epoch alone, since the loader reads ahead."""

    def __init__(self, batches: Sequence[Batch], tensors: Callable[[Batch], Mapping[str, Tensor]], seed: int) -> None:
        self._batches, self._tensors, self._seed, self._epoch = batches, tensors, seed, 0

    def on_epoch_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._epoch = int(state.epoch or 0)

    def __len__(self) -> int:
        return len(self._batches)

    def __getitem__(self, number: int) -> Mapping[str, Tensor]:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(Random(f"{self._seed} {self._epoch} {number}").getrandbits(63))
            return self._tensors(self._batches[number])


class _Deadline(TrainerCallback):  # type: ignore[misc]
    """Stops when the minutes are up. The last step is saved either way."""

    def __init__(self, minutes: float | None) -> None:
        self._end = minutes and time.monotonic() + 60 * minutes
        self.cut_short = False

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        is_last = state.global_step >= state.max_steps
        if self._end and not is_last:
            # The first process decides for all, or the others would wait for it for ever.
            [self.cut_short] = broadcast_object_list([time.monotonic() > self._end])
        if is_last or self.cut_short:
            control.should_training_stop = control.should_save = True
            control.should_evaluate |= is_last  # a pause must not count against patience


class _Muon(torch.optim.Optimizer):
    """Muon for the matrices inside the layers and AdamW for the rest, as the one optimizer that `Trainer` takes."""

    def __init__(self, model: nn.Module, settings: Training) -> None:
        is_matrix = {weight: weight.ndim == 2 and ".layer" in name for name, weight in model.named_parameters()}
        matrices, rest = ([weight for weight in is_matrix if is_matrix[weight] is wanted] for wanted in (True, False))
        rate, decay = settings.learning_rate, settings.weight_decay
        self._parts = (
            torch.optim.Muon(matrices, rate, decay, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, rate, betas=(0.9, 0.98), weight_decay=0, fused=True),
        )
        super().__init__([part.param_groups[0] for part in self._parts], {})

    def step(self, closure: Any = None) -> Any:
        for part, group in zip(self._parts, self.param_groups, strict=True):
            part.param_groups, part.state = [group], self.state  # loading a checkpoint replaces both
            part.step()
