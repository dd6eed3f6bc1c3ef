"""Where pages come from. Every source yields the same records."""
