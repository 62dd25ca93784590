# Builds the packages of a tag, and keeps them as artifacts of the run. It publishes nothing.
# `make lint-workflows` checks this file. It has not run on GitHub.
name: Packages

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, lambda: x86_64}
          - {runner: ubuntu-24.04-arm, lambda: arm64}
          - {runner: macos-15}
          - {runner: macos-15-intel}
          - {runner: windows-2025}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends of the examples, on Windows too
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable

      - uses: actions/setup-node@v5
        if: matrix.lambda
        with:
          node-version: 22
          package-manager-cache: false

      - name: Build the wheel, the macro and the VS Code extension
        if: matrix.lambda
        run: make dist ARCH=${{ matrix.lambda }}
      - name: Build the wheel
        if: ${{ !matrix.lambda }}
        run: |
          python -m pip install --requirement tools/env/maturin.txt
          maturin build --release --out dist

      - name: Install the wheel, and check that it is the tag's version and expands an example
        run: |
          python -m pip install --no-index --find-links dist cfn-lists
          test "$(cfn-lists --version)" = "cfn-lists ${GITHUB_REF_NAME#v}"
          cfn-lists expand examples/efs-mount-targets.yaml --region eu-west-1 --account 111122223333 |
            diff - examples/efs-mount-targets.expanded.yaml

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error
