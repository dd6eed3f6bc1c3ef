"""Load a pretrained encoder by its Hugging Face name, or from a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from linkeddocred.errors import LdrError


def device() -> torch.device:
    """A GPU when there is one."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@contextmanager
def quiet() -> Iterator[None]:
    """The library prints nothing in the block."""
    logs: Any = transformers.logging
    verbosity, bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(verbosity)
        if bars:
            logs.enable_progress_bar()


@contextmanager
def loading(name: str) -> Iterator[None]:
    """The library's failures in the block become an error that names `name`."""
    try:
        with quiet():
            yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise LdrError(
            f"{name}: the encoder cannot be loaded ({cause}). Give the name of a Hugging Face"
            " model, with the network on for its first use, or a folder that holds one."
        ) from error


def tokenizer(name: str) -> Any:
    with loading(name):
        loaded = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # Without its files, a tokenizer still loads, and reads every word as unknown.
        if len(loaded) <= len(loaded.all_special_ids):
            raise ValueError("its tokenizer has no vocabulary")
        return loaded


def model(kind: Any, name: str, **options: Any) -> Any:
    """`kind` is one of the library's Auto classes. No code that comes with a model is run."""
    with loading(name):
        return kind.from_pretrained(name, trust_remote_code=False, dtype=torch.float32, **options)
