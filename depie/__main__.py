"""`python -m depie`."""

import sys

from depie.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
