import sys

from archersheet.cli import main

sys.exit(main())
