"""Tell a decoded document's format by its keys."""

from linkeddocred.corpus import fewrel, spans
from linkeddocred.corpus.faults import Refuse
from linkeddocred.corpus.foreign import Object


def native(raw: Object, refuse: Refuse) -> Object:
    """The document in a layout of DocRED's family. One that already is comes back as it is."""
    if "sents" not in raw and raw.keys() >= {"tokens", "h", "t"}:
        return fewrel.native(raw, refuse)
    return spans.native(raw, refuse) if spans.is_text(raw) else raw
