#!/usr/bin/env bash
# Runs the checks and tests, after installing what they lack. `scripts/test.sh STEP...` runs some,
# and `scripts/test.sh slow` the browser suites that would take the others past half an hour.
set -euo pipefail
cd "$(dirname "$0")/.."

STEPS=(dist lint licences rust node fuzz)
SLOW='/(editors|libraries|maths|recall|scenarios|timers|widget-kits)\.test\.mjs$'

step_dist() {
  local fresh=$scratch/extension untracked
  node scripts/build-extension.mjs "$fresh"
  diff -rq "$fresh" dist/extension || fail "dist/extension is stale: run \`npm run build\`"
  untracked=$(git ls-files --others dist)
  [ -z "$untracked" ] || fail "not tracked by git: $untracked"
}

step_lint() {
  cargo fmt --check
  npx prettier --check .
  npx tsc --noEmit
  npx eslint --max-warnings 0 .
  npm run --silent lint:imports
  shellcheck .ci/run scripts/*.sh
  "$python_tools/ruff" format --check --no-cache scripts clients/*.py
  "$python_tools/ruff" check --no-cache scripts clients/*.py
  "$python_tools/mypy" --strict --ignore-missing-imports --cache-dir /dev/null scripts/*.py
  cargo clippy --locked --all-targets --all-features -- -D warnings
}

step_licences() {
  node scripts/check-licences.mjs
}

step_rust() {
  cargo test --locked
}

step_node() {
  node_tests --invert-match "$SLOW"
}

step_slow() {
  node_tests "$SLOW"
}

# Runs the test files that grep selects with these arguments, one for each core at a time.
node_tests() {
  cargo build --locked
  printf '%s\n' tests/*/*.test.mjs | grep -E "$@" |
    xargs node --test --test-reporter=spec --test-concurrency="$(getconf _NPROCESSORS_ONLN)"
}

step_fuzz() {
  scripts/fuzz.sh 20
}

install_missing() {
  has cargo || fail "Rust is missing: see https://rustup.rs"
  { has node && has npm; } || fail "Node.js 20.19 or later is missing, with npm"
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  [ -d "$(rustc --print sysroot)/share/doc/rust/html" ] || rustup component add rust-docs

  local missing=()
  has_browser || missing+=(chromium)
  has openssl || missing+=(openssl)
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  has shellcheck || missing+=(shellcheck)
  [ ! -e /etc/debian_version ] || [ -d /usr/share/doc/debian/FAQ ] || missing+=(debian-faq)
  if [ ${#missing[@]} -gt 0 ]; then install_packages "${missing[@]}"; fi

  if ! [ node_modules/.package-lock.json -nt package-lock.json ]; then
    npm ci --no-audit --no-fund
  fi
  python_tools=$(scripts/install-solver.sh)
}

install_packages() {
  has apt-get || fail "install these first: $*"
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing $*"
  "${as_root[@]}" apt-get update -qq
  # Slim images leave out /usr/share/doc, which holds the real documents that tests read.
  "${as_root[@]}" apt-get install -y -qq -o 'Dpkg::Options::=--path-include=/usr/share/doc/*' "$@"
}

has_browser() {
  [ -n "${CHROME_BIN:-}" ] || has chromium || has chromium-browser || [ -d /Applications/Chromium.app ]
}

has() {
  command -v "$1" >/dev/null
}

fail() {
  echo "error: $1" >&2
  exit 1
}

[ $# -gt 0 ] || set -- "${STEPS[@]}"
for step in "$@"; do
  has "step_$step" || fail "no step is called '$step'. The steps: ${STEPS[*]} slow"
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
install_missing
for step in "$@"; do
  printf '\n== %s\n' "$step"
  "step_$step"
done
printf '\nPassed in %d s: %s\n' "$SECONDS" "$*"
