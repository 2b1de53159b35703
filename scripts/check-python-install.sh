#!/usr/bin/env bash
# Installs the committed Python package as users will, each time in a fresh virtual environment outside the checkout:
# from its wheel, from its source distribution, and from git. It takes several minutes.
# The arguments are further interpreters, in which to install the same wheel.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}

install_and_play() {
  local python=$1 source=$2
  "$python" -m venv --clear environment
  environment/bin/pip install --quiet "$source"
  environment/bin/python -c 'import mastermind_lab as mm; assert mm.tournament("4x6", "knuth").summary.total[0] == 5801'
  echo "$(environment/bin/python --version): $source works"
}

git clone --quiet "$checkout" clone
python3 -m venv tools
tools/bin/pip install --quiet maturin
(cd clone && ../tools/bin/maturin sdist --out ../dist && ../tools/bin/maturin build --release --out ../dist)
for python in python3 "$@"; do
  install_and_play "$python" dist/*.whl
done
install_and_play python3 dist/*.tar.gz
install_and_play python3 "git+file://$checkout"
