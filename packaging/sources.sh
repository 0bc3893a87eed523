#!/usr/bin/env bash
# Gathers the source of Qt and of the system libraries in the Linux bundle, which a release must offer.
# Run it on the Debian machine that has just built that bundle.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' src/archersheet/__init__.py)
list=$PWD/dist/Archersheet/licences/SOURCES.txt
work=$PWD/build/sources
rm -rf "$work"
mkdir -p "$work"/{apt/lists/partial,apt/parts,all}

# An index of its own, so that the system's is left alone.
sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >"$work/apt/parts/debian.sources"
apt=(apt-get -qq -o "Dir::Etc::SourceParts=$work/apt/parts" -o "Dir::State::Lists=$work/apt/lists" -o Dir::Cache="$work/apt")
"${apt[@]}" update

cd "$work/all"
while read -r kind name release; do
    case $kind in
    debian) "${apt[@]}" source --download-only --only-source "$name=$release" ;;
    git) git clone --quiet --depth 1 --branch "$release" "$name" </dev/null ;;
    esac
done <"$list"
tar --exclude .git -czf "../../../dist/Archersheet-$version-library-sources.tar.gz" -- *
