# Builds every wheel, and tests each on the system that it is for. It publishes only when a person
# starts it and ticks `publish`.
#
# Untried: it has been checked with actionlint, and has never run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      publish:
        description: Publish to PyPI if every test passes
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        target: [linux-x86_64, linux-aarch64, macos-arm64, macos-x86_64, windows-x86_64, sdist]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git python3
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: scripts/wheels ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
        python: ["3.11", "3.12", "3.13", "3.14"]
        include:
          - system: ubuntu-24.04
            python: "3.15"
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Install the wheel and the tests' packages
        run: |
          python -m venv build/env
          python=$PWD/build/env/bin/python
          [[ $RUNNER_OS != Windows ]] || python=$PWD/build/env/Scripts/python.exe
          echo "TEST_PYTHON=$python" >>"$GITHUB_ENV"
          "$python" -m pip install --no-index --only-binary :all: --find-links dist reprlint
          for list in test hosts programs tools; do
            "$python" -m pip install --requirement "tests/requirements/$list.txt"
          done
      - name: Test
        run: |
          "$TEST_PYTHON" -m pytest -q -m "not heavy" tests/{analysis,audit,cli,hosts,probe,runtime}

  # These systems lack the libraries, so the build also fetches the pinned ones.
  test-source:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: dist-sdist
      - run: |
          python -m pip install ./reprlint-*.tar.gz
          printf 'class Loop:\n    def __repr__(self):\n        return repr(self)\n' >app.py
          reprlint app.py -o .reprlint-exclude
          grep '^app.Loop ' .reprlint-exclude
          python -c 'import app, reprlint; print(reprlint.safe_repr(app.Loop()))' | grep '^<app.Loop '

  publish:
    if: github.event_name == 'workflow_dispatch' && inputs.publish
    needs: [test, test-source]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
