#!/usr/bin/env python3
"""Sets up .venv with pinned versions, then runs Archersheet or one of its tasks.

python3 run.py [ARGUMENTS]   the app, or its command line
python3 run.py test          the tests
python3 run.py check         ruff, mypy and import-linter
python3 run.py bench         the benchmarks
python3 run.py bundle        an archive for this system, in dist/
"""

# Any Python, back to 2.7, must be able to read this file, if only to say which one is needed.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 14):
        this = sys.version.split()[0]
        sys.exit("Archersheet needs Python 3.14 or later, and this is " + this + ". Try: python3.14 run.py")

    from tools import launcher

    try:
        sys.exit(launcher.main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
