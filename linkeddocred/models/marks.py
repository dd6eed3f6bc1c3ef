"""The keys that every document labelled by a model carries."""

from linkeddocred.corpus import unreviewed

MARKS = {"labelled_by": "model", unreviewed.MARK: True}
"""What keeps a prediction out of a dataset until an annotator has corrected it."""
