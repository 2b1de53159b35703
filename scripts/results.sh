#!/usr/bin/env bash
# Regenerates the studies in results/ from results/experiments/.
# To keep the repository small, a study keeps only its tables and main charts; results/runs/studies/ gets everything.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release

for experiment in results/experiments/*.toml; do
  study=$(basename "$experiment" .toml)
  whole=results/runs/studies/$study
  target/release/mastermind tournament --config "$experiment" --out "$whole" --force --format markdown \
    --charts default,solved --chart-formats svg
  kept=(summary.csv distribution.csv head_to_head.csv ranking.md run.json distribution.svg gap.svg solved.svg sweep.svg sweep_gap.svg)
  if [ "$study" = classic ]; then
    kept+=(games.csv secrets.csv trials.csv)
  fi
  mkdir -p "results/$study"
  for file in "${kept[@]}"; do
    if [ -f "$whole/$file" ]; then
      cp "$whole/$file" "results/$study/"
    fi
  done
done

target/release/mastermind equilibrium -r 5x4 --chart results/equilibrium-5x4.svg --size 700 --force
