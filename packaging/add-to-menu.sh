#!/bin/sh
# Adds Archersheet, from the folder that this script is in, to the desktop's menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/archersheet.desktop"
    printf 'Exec="%s/archersheet" %%f\nIcon=%s/archersheet.png\n' "$here" "$here"
} >"$menu/archersheet.desktop"
update-desktop-database "$menu" 2>/dev/null || true
echo "Archersheet is now in the menu, and under Open With."
