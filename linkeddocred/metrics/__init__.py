"""Score predictions against a gold corpus. See docs/scoring.md.

`clustering` and `confusion` take two lists of labels, and serve any grouping.
"""

from linkeddocred.metrics.result import Result
from linkeddocred.metrics.scoring import score

__all__ = ["Result", "score"]
