"""Thresholds and precision, measured on samples that people judge."""
