"""Say what to install, before a missing library can."""

from importlib.util import find_spec

from linkeddocred.errors import LdrError

_LIBRARIES = ("torch", "transformers", "safetensors", "sklearn")


def require() -> None:
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise LdrError(
            f"the models need {', '.join(missing)}. In the clone, run: pip install '.[models]'"
        )
