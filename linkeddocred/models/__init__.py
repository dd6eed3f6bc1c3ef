"""Baselines that need the `models` extra. They read corpora and write predictions, never gold."""

from linkeddocred.corpus import unreviewed

MARKS = {"labelled_by": "model", unreviewed.MARK: True}
"""What keeps a prediction out of a dataset until an annotator has corrected it."""
