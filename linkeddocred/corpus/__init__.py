"""Read DocRED and its relatives, and write Linked-DocRED. See docs/formats.md."""

from linkeddocred.corpus.cutting import Record, batches, records, split_name
from linkeddocred.corpus.output import encode, writing
from linkeddocred.corpus.parsing import parse, read

__all__ = ["Record", "batches", "encode", "parse", "read", "records", "split_name", "writing"]
