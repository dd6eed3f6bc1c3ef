"""Faults in a dataset, and differences between two builds. See docs/checking.md."""
