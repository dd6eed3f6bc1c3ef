"""Every benchmark in turn: `make benchmark`. Each also runs alone, as a module.

`extraction` and `discover` take hours, so they run only alone.
"""

import subprocess
import sys

from benchmarks.gold import DATA

if not DATA.is_dir():
    sys.exit(f"The benchmarks need the real data, in {DATA}.")
for name in (
    "quality",
    "wikifair",
    "hidden",
    "linkers",
    "effort",
    "calibration",
    "speed",
    "commands",
    "campaign",
    "dumps",
    "search",
    "scale",
    "score",
):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
