"""The steps of gradient descent, which a killed run takes up where it last saved."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.models.extraction import store
from linkeddocred.models.extraction.lessons import Lesson
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.options import Options
from linkeddocred.progress import Progress

SAVE_EVERY_SECONDS = 60

_HEAD_RATE = 1e-3
_WARMING = 0.04


def fit(
    network: Network,
    silver: Sequence[Lesson],
    gold: Sequence[Lesson],
    epochs: int,
    options: Options,
    checkpoint: Path,
    progress: Progress,
) -> None:
    """One pass over the silver lessons, then `epochs` over the gold.

    All that is random in a step follows from the seed and the step's number, so a run that was
    resumed ends with the same weights as one that was not.
    """
    batches = _batches([silver, *[gold] * epochs], options)
    optimizer = _optimizer(network, options)
    rates = [group["lr"] for group in optimizer.param_groups]
    done = _resume(checkpoint, network, optimizer) if checkpoint.exists() else 0
    name = f"Training, from step {done:,} of {len(batches):,}" if done else "Training"
    due = time.monotonic() + SAVE_EVERY_SECONDS
    network.train()
    with progress(name, len(batches) - done) as advance:
        for step in range(done, len(batches)):
            torch.manual_seed(random.Random(f"{options.seed} {step}").getrandbits(32))
            share = min((step + 1) / _WARMING, (len(batches) - step) / (1 - _WARMING)) / len(
                batches
            )
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(share, 1)
            # One lesson at a time, so that nothing is padded.
            for lesson in batches[step]:
                torch.autograd.backward(network.loss(lesson, options.focal))
            if not torch.nn.utils.clip_grad_norm_(network.parameters(), 1).isfinite():
                checkpoint.unlink(missing_ok=True)
                raise LdrError(f"training diverged at step {step:,}. Give a lower --rate.")
            optimizer.step()
            optimizer.zero_grad()
            advance(1)
            if (now := time.monotonic()) >= due or step + 1 == len(batches):
                _save(checkpoint, network, optimizer, step + 1)
                # A large encoder's checkpoint takes many seconds, so it is saved less often.
                due = time.monotonic() + SAVE_EVERY_SECONDS * max(1, time.monotonic() - now)
    network.eval()


def _batches(passes: Sequence[Sequence[Lesson]], options: Options) -> list[Sequence[Lesson]]:
    shuffle = random.Random(options.seed)
    shuffled = (shuffle.sample(lessons, len(lessons)) for lessons in passes)
    size = options.batch
    return [each[at : at + size] for each in shuffled for at in range(0, len(each), size)]


def _optimizer(network: Network, options: Options) -> torch.optim.Optimizer:
    pretrained = [each for each in network.encoder.pretrained.parameters() if each.requires_grad]
    new = [each for name, each in network.named_parameters() if ".pretrained." not in name]
    groups = [
        {"params": pretrained, "lr": options.rate_for(network.encoder.size)},
        {"params": new, "lr": _HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-7, weight_decay=0.03, fused=True)


def _save(path: Path, network: Network, optimizer: torch.optim.Optimizer, done: int) -> None:
    tensors = {f"weights/{name}": value for name, value in store.weights(network).items()}
    for number, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"{number}/{name}": value for name, value in moments.items()}
    files.write(path, safetensors.torch.save(tensors | {"run/done": torch.tensor(done)}))


def _resume(path: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    parts: dict[str, dict[str, torch.Tensor]] = {}
    with store.reading(path, "Delete it to train from the start."):
        for key, value in safetensors.torch.load_file(path).items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = value
        network.load_state_dict(parts.pop("weights"))
        done = int(parts.pop("run")["done"])
        moments = {int(number): each for number, each in parts.items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
    return done
