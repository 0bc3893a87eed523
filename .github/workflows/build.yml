name: Test, build and release

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A bundle needs a glibc as new as the one that it was built on, so that is fixed here.
    container: python:3.14-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      # Debian keeps the source of current versions only.
      - run: apt-get update -qq && apt-get upgrade -y -qq
      - name: Check, test, build and try the bundle
        run: bash .ci/run 3.14
      - name: Gather the libraries' sources, for the release
        if: startsWith(github.ref, 'refs/tags/v')
        run: bash packaging/sources.sh
      - uses: actions/upload-artifact@v7
        with:
          name: bundle-linux
          path: dist/Archersheet-*
          if-no-files-found: error

  newest-python:
    runs-on: ubuntu-24.04
    container: python:3.15-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/packages
      - run: python3.15 run.py test

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, os: windows-2025, python: python }
          - { name: macos-arm64, os: macos-15, python: python }
          # Under Rosetta, since GitHub is retiring its Intel Macs.
          - { name: macos-x86_64, os: macos-15, python: arch -x86_64 python }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: ${{ matrix.python }} run.py test
      - run: ${{ matrix.python }} run.py bundle
      - name: Unpack and try the Windows bundle
        if: runner.os == 'Windows'
        run: |
          python -m zipfile -e dist/Archersheet-*.zip "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          Archersheet/archersheet-cli.exe self-test
      - name: Unpack and try the macOS bundle
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/Archersheet-*.zip "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          Archersheet/Archersheet.app/Contents/MacOS/archersheet self-test
      - uses: actions/upload-artifact@v7
        with:
          name: bundle-${{ matrix.name }}
          path: dist/Archersheet-*
          if-no-files-found: error

  release:
    if: github.event_name == 'push' && startsWith(github.ref, 'refs/tags/v')
    needs: [linux, newest-python, windows-and-macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: Check the tag, and take its section of the changelog
        run: python3 packaging/release.py "$GITHUB_REF_NAME" > notes.md
      - uses: actions/download-artifact@v8
        with:
          pattern: bundle-*
          merge-multiple: true
          path: dist
      - name: Publish the bundles and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
        working-directory: dist
        run: |
          sha256sum Archersheet-* > SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" Archersheet-* SHA256SUMS.txt \
            --verify-tag --title "Archersheet ${GITHUB_REF_NAME#v}" --notes-file ../notes.md
