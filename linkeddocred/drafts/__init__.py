"""A model's draft, corrected by people in Label Studio, becomes a corpus."""
