"""How a model is trained."""

from msgspec import Struct

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_READINGS = 15_000
_MIN_EPOCHS, _MAX_EPOCHS = 2, 10


class Options(Struct, frozen=True, kw_only=True):
    encoder: str = ENCODER
    epochs: int | None = None
    rate: float | None = None
    """The encoder's peak learning rate."""
    batch: int = 4
    seed: int = 0
    focal: float = 0.0
    """The focal loss's exponent. At 0 it is cross entropy."""

    def epochs_for(self, documents: int) -> int:
        """By default, as many as fit in the time that 5 take on DocRED."""
        return self.epochs or min(max(round(_READINGS / documents), _MIN_EPOCHS), _MAX_EPOCHS)

    def rate_for(self, size: int) -> float:
        """By default 1.2e-4 for MiniLM, 3e-5 for a base encoder and 1.7e-5 for a large one."""
        return self.rate or 1.2e-4 * min(384 / size, 2) ** 2
