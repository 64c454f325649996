#!/usr/bin/env bash
# Runs everyday jobs on real applications. Needs Debian, Chromium and micromamba: see docs/jobs.md.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d node_modules ] || npm ci >&2
[ -n "${CHROME_BROWSER_MCP_BIN:-}" ] || cargo build --locked
exec node jobs/run.mjs "$@"
