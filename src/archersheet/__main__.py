import sys

from archersheet.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # a bundle starts its worker processes by running itself
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
