"""`ldr kappa` as a script. It takes [-C DIR] [EXPORT.json...] [--json] [--html FILE]."""

import sys

from linkeddocred.cli import main

if __name__ == "__main__":
    sys.argv.insert(3 if sys.argv[1:2] == ["-C"] else 1, "kappa")
    main()
