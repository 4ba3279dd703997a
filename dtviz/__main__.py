"""`python -m dtviz` is the `dtviz` command."""

import sys

from dtviz.cli import main

sys.exit(main())
