#!/usr/bin/env bash
# Checks that programs written against the last release still compile. Run it before each release.
# It is no part of CI, because cargo-semver-checks takes over ten minutes to install on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."
last_release=${1:-ae23058}

if ! cargo semver-checks --version >/dev/null 2>&1; then
  # Unoptimised, it builds in half the time and still checks in seconds.
  cargo install --locked --debug cargo-semver-checks@0.51.0
fi
cargo semver-checks --baseline-rev "$last_release" --release-type minor --only-explicit-features --features charts

# That tool cannot see a changed type of an argument, so the release's own callers are compiled too.
callers=$(mktemp -d)
trap 'rm -rf "$callers"' EXIT
git archive "$last_release" benches docs examples tests results | tar -x -C "$callers"
git archive HEAD Cargo.toml Cargo.lock README.md src strategies bindings web | tar -x -C "$callers"
cargo check --release --examples --bench engine --test it --manifest-path "$callers/Cargo.toml" \
  --target-dir "${CARGO_TARGET_DIR:-target}"
