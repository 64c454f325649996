#!/usr/bin/env bash
# Installs the cvc5 makers' wheel in a virtual environment under the target folder, with a `cvc5`
# command that wraps it. Prints the folder that holds that command and the Python linters.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p "${CARGO_TARGET_DIR:-target}"
venv=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/solver
wanted=$(cksum scripts/requirements.txt scripts/cvc5_stdio.py && echo "$venv")

if [ "$(cat "$venv/installed" 2>/dev/null)" != "$wanted" ] || [ ! -x "$venv/bin/python" ]; then
  python3 -m venv --clear "$venv" >&2
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --only-binary :all: \
    --requirement scripts/requirements.txt >&2
  # A copy, since the target folder may outlive this clone.
  cp scripts/cvc5_stdio.py "$venv/"
  printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$venv/bin/python" "$venv/cvc5_stdio.py" >"$venv/bin/cvc5"
  chmod +x "$venv/bin/cvc5"
  echo "$wanted" >"$venv/installed"
fi
echo "$venv/bin"
