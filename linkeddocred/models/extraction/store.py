"""A model's folder. It is a stored format, and holds all that extraction needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors.torch
import transformers
from safetensors import SafetensorError
from torch import Tensor

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.models import hub
from linkeddocred.models.extraction.card import Card, read_card, write_card
from linkeddocred.models.extraction.network import Network

WEIGHTS = "weights.safetensors"
CHECKPOINT = "checkpoint.safetensors"
ENCODER = "encoder"


@contextmanager
def reading(path: Path, remedy: str = "Get a whole copy of the model.") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise files.unreadable(path, error) from error
    except (SafetensorError, ValueError, RuntimeError, KeyError) as error:
        cause = str(error).partition("\n")[0].rstrip(".: ")
        raise LdrError(f"{path}: cut off or damaged ({cause}). {remedy}") from error


def weights(network: Network) -> dict[str, Tensor]:
    """Copies, as safetensors refuses weights that an encoder has tied together."""
    return {name: value.cpu().clone().contiguous() for name, value in network.state_dict().items()}


def save(folder: Path, card: Card, network: Network, tokenizer: Any) -> None:
    """The card comes last, so a folder that says it is finished is whole."""
    with files.writing_to(folder / ENCODER):
        network.encoder.pretrained.config.save_pretrained(folder / ENCODER)
        tokenizer.save_pretrained(folder / ENCODER)
    files.write(folder / WEIGHTS, safetensors.torch.save(weights(network)))
    write_card(folder, card)
    (folder / CHECKPOINT).unlink(missing_ok=True)


def load(folder: Path) -> tuple[Card, Network, Any]:
    """The card, the network and its tokenizer."""
    card = read_card(folder)
    if not card.finished:
        raise LdrError(f"{folder}: its training did not end. Run the same `ldr train` again.")
    place = (folder / ENCODER).absolute()
    with reading(place), hub.quiet():
        config = transformers.AutoConfig.from_pretrained(place, trust_remote_code=False)
        automatic: Any = transformers.AutoModel
        pretrained = automatic.from_config(config, trust_remote_code=False).float()
    network = Network(pretrained, card.schema, card.described)
    with reading(folder / WEIGHTS):
        network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
    return card, network.eval(), hub.tokenizer(str(place))
