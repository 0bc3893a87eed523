name: Test and build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, test, build and try the bundle
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test and build
        if: runner.os != 'Linux'
        run: |
          python run.py test
          python run.py bundle
      - name: Try the Windows bundle
        if: runner.os == 'Windows'
        run: dist/Archersheet/archersheet-cli.exe self-test
      - name: Try the macOS bundle
        if: runner.os == 'macOS'
        run: dist/Archersheet/Archersheet.app/Contents/MacOS/archersheet self-test
      - uses: actions/upload-artifact@v4
        with:
          name: Archersheet-${{ runner.os }}
          path: dist/Archersheet-*
          if-no-files-found: error
