name: CI

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    # Advisories appear without any change here.
    - cron: "17 6 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    # Debian, since Ubuntu's Chromium is a Snap, which cannot start native hosts.
    container:
      image: rust:1-bookworm
      options: --init --shm-size 4g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/chrome-browser-mcp
          key: gate-${{ hashFiles('Cargo.lock') }}
          restore-keys: gate-
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
        env:
          BASE_REVISION: ${{ github.event.pull_request.base.sha }}
      - run: CARGO_TARGET_DIR=~/.cache/chrome-browser-mcp/target scripts/test.sh slow

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup update stable
      - uses: actions/cache@v4
        with:
          path: target
          key: macos-${{ hashFiles('Cargo.lock') }}
          restore-keys: macos-
      - run: cargo build --locked
      - run: cargo test --locked --lib
      - run: node --test tests/e2e/install.test.mjs

  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cargo install --locked cargo-audit
      - run: cargo audit
      - run: npm audit --package-lock-only
