#!/usr/bin/env bash
# Measures the gateway beside its peers. Needs Linux, Chromium and the toolchain's rust-docs.
# Usage: scripts/bench.sh [--alone]             times
#        scripts/bench.sh sizes [pages | jobs]  calls and characters, on the job suite's applications
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d node_modules ] || npm ci
[ -d benches/peers/node_modules ] || npm ci --ignore-scripts --prefix benches/peers
if [ "${1:-}" = sizes ]; then
  cargo build --locked
  exec node benches/peers/sizes.mjs "${@:2}"
fi
cargo build --release --locked
exec node benches/peers/run.mjs "$@"
