#!/usr/bin/env bash
# Runs a tournament in shards with GNU parallel, and merges them. Run it again to go on after an interruption.
#
#   scripts/shards-parallel.sh SHARDS FOLDER [TOURNAMENT FLAGS...]
#
# MASTERMIND is the program (default: mastermind). HOSTS is a list for parallel's --sshlogin, such as 1/node1,1/node2;
# without it the shards run here, one a core. Every host needs the program and any input files at the same paths,
# this working folder, and rsync.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "usage: $0 SHARDS FOLDER [TOURNAMENT FLAGS...]" >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
program=${MASTERMIND:-mastermind}

if [ -n "${HOSTS:-}" ]; then
  placement=(--sshlogin "$HOSTS" --workdir . --return "$folder/shard-{}/run.json" --return "$folder/shard-{}/shard.json")
  threads=()
else
  placement=(--jobs 100%)
  threads=(--threads 1)
fi

# A shard with a failed entrant exits with 1, and is still whole. `merge` names any shard that is not.
seq "$shards" | parallel --quote "${placement[@]}" \
  "$program" tournament "$@" ${threads[@]+"${threads[@]}"} --shard "{}/$shards" --out "$folder/shard-{}" --resume || true
"$program" merge "$folder"/shard-* --out "$folder/merged" --force
