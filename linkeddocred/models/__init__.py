"""Baselines that need the `models` extra. They read corpora and write predictions, never gold."""
