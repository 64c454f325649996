#!/usr/bin/env bash
# Builds this machine's release archive and its checksum, and prints the archive's path. The same
# commit and binary give the same bytes.
set -euo pipefail

PACKAGE=chrome-browser-mcp
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
binary=
out=$target/archives

fail() {
  echo "error: $1" >&2
  exit 1
}

usage() {
  echo "usage: scripts/build-archive.sh [--binary FILE] [--out DIR]" >&2
  echo "Without --binary it makes a release build. DIR is $target/archives by default." >&2
  exit 2
}

while [ $# -gt 0 ]; do
  [ -n "${2:-}" ] || usage
  case $1 in
    --binary) binary=$2 ;;
    --out) out=$2 ;;
    *) usage ;;
  esac
  shift 2
done

if [ -z "$binary" ]; then
  cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$target"
  binary=$target/release/$PACKAGE
fi
[ -f "$binary" ] || fail "$binary is not a file"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
install -m 755 "$binary" "$scratch/$PACKAGE"
identity=$("$scratch/$PACKAGE" --version) || fail "$binary does not run on this machine"
[[ $identity =~ ^$PACKAGE\ ([0-9]+\.[0-9]+\.[0-9]+)$ ]] || fail "$binary is not $PACKAGE"
platform=$(rustc --print host-tuple)
name=$PACKAGE-${BASH_REMATCH[1]}-$platform

node "$root/scripts/crate-licences.mjs" "$platform" >"$scratch/THIRD-PARTY-LICENSES"

# Git writes the entries in a fixed order, with the commit's time and no owner, on every system.
git -C "$root" -c tar.umask=022 archive --output "$scratch/$name.tar.gz" --prefix "$name/" \
  --add-file "$scratch/THIRD-PARTY-LICENSES" --add-file "$scratch/$PACKAGE" \
  HEAD LICENSE NOTICE README.md SECURITY_REVIEW.md THREAT_MODEL.md docs
(cd "$scratch" && shasum -a 256 "$name.tar.gz" >"$name.tar.gz.sha256")

mkdir -p "$out"
mv "$scratch/$name.tar.gz" "$scratch/$name.tar.gz.sha256" "$out"
echo "$out/$name.tar.gz"
