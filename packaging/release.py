"""Checks that a tag names this version, and prints that version's section of the changelog.

python3 packaging/release.py v1.2.3
"""

import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = runpy.run_path(str(ROOT / "src" / "archersheet" / "__init__.py"))["__version__"]


def notes(changelog, version):
    found = re.search(rf"^## {re.escape(version)}(?: [^\n]*)?\n(.*?)(?=^## |\Z)", changelog, re.M | re.S)
    return found[1].strip() if found else ""


def main(tag):
    if tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but the app's version is {VERSION}.")
    section = notes((ROOT / "CHANGELOG.md").read_text("utf-8"), VERSION)
    if not section:
        sys.exit(f"CHANGELOG.md has no section for {VERSION}.")
    sys.stdout.buffer.write(f"{section}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1])
