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
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - name: Check, test, build and try the bundle
        run: bash .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: bundle-linux
          path: dist/Archersheet-*
          if-no-files-found: error

  newest-python:
    runs-on: ubuntu-24.04
    container: python:3.14-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/packages
      - run: python3 run.py test

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py test
      - run: python run.py bundle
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
          name: bundle-${{ matrix.os }}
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
      - uses: actions/checkout@v6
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
