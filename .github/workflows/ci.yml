name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # A fixed toolchain, so that a new lint cannot fail an unrelated change.
      - run: rustup toolchain install 1.95.0 --profile minimal --component rustfmt,clippy
      - run: bash .ci/run
        env:
          RUSTUP_TOOLCHAIN: 1.95.0
