#!/usr/bin/env bash
# Runs real MCP clients against a mock model. Needs Linux and Python: see docs/clients.md.
# Arguments go to `node --test`, as in `--test-name-pattern=Codex`.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d node_modules ] || npm ci
[ -n "${CHROME_BROWSER_MCP_BIN:-}" ] || cargo build --locked
[ clients/node_modules/.package-lock.json -nt clients/package-lock.json ] ||
  npm ci --prefix clients --no-audit --no-fund
if ! cmp -s clients/requirements.txt clients/.venv/requirements.txt; then
  python3 -m venv clients/.venv
  clients/.venv/bin/pip install --quiet --requirement clients/requirements.txt
  cp clients/requirements.txt clients/.venv
fi

binary=${CHROME_BROWSER_MCP_BIN:-${CARGO_TARGET_DIR:-target}/debug/chrome-browser-mcp}
# The tests get no network but loopback, and see neither the caller's variables nor the settings
# that an administrator has given the clients.
# shellcheck disable=SC2016
isolate='ip link set lo up
for folder in /etc/claude-code /etc/codex /etc/gemini-cli; do
  [ ! -d "$folder" ] || mount -t tmpfs none "$folder"
done
exec "$@"'
exec env -i PATH="$PATH:/usr/sbin" CHROME_BIN="${CHROME_BIN:-}" \
  CHROME_BROWSER_MCP_BIN="$(realpath "$binary")" \
  unshare --map-root-user --net --mount sh -ec "$isolate" sh \
  node --test --test-reporter=spec --test-concurrency=1 "$@" clients/*.test.mjs
