#!/usr/bin/env bash
# Runs a tournament in shards with GNU parallel, and merges them. Run it again to go on after an interruption, or to
# complete the shards in which an entrant failed or lacks games.
#
#   scripts/shards-parallel.sh SHARDS FOLDER [TOURNAMENT FLAGS...]
#
# MASTERMIND is the program (default: mastermind). HOSTS is a list for parallel's --sshlogin, such as 1/node1,1/node2;
# without it the shards run here, one a core. Every host, this one included, needs the program and any input files at
# the same paths, this working folder, and rsync.
#
# This script needs shards-common.sh beside it, which keeps the shards' secret seed in FOLDER/secret-seed.
set -euo pipefail
# shellcheck source=scripts/shards-common.sh
source "$(dirname "$0")/shards-common.sh" "$@"

# Plays the shards whose numbers are on standard input. The first argument is a variable to set for them, or nothing,
# and the rest are options of parallel.
play() {
  local setting=$1 commands=() folders=() shard out command status_file
  shift
  while read -r shard; do
    out=$folder/shard-$shard
    mkdir -p "$out" || return
    # Each command reaches parallel as one argument, since parallel would replace a {} in the flags of its own command.
    command=$(printf '%q ' "$program" tournament ${flags[@]+"${flags[@]}"} --shard "$shard/$shards" --out "$out")
    status_file=$(printf '%q' "$out/exit-status")
    # A shard with a failed or incomplete entrant exits with 1. It can be merged, but it is not finished.
    commands+=("$setting $command --resume; status=\$?; [ \$status -le 1 ] && echo \$status >$status_file")
    folders+=("$out")
  done
  if [ ${#commands[@]} -gt 0 ]; then
    # Through files, since the commands of many shards are too long for one command line.
    parallel --null "$@" bash -c '{1}' :::: <(printf '%s\0' "${commands[@]}") ::::+ <(printf '%s\0' "${folders[@]}")
  fi
}

play_here() {
  # One thread is a default, which a --threads among the flags overrides.
  play RAYON_NUM_THREADS=1 --jobs 100%
}

# The first argument is a list of hosts, and the rest are options of parallel.
play_on() {
  play "" --sshlogin "$1" --workdir . "${@:2}" \
    --return "{2}/run.json" --return "{2}/shard.json" --return "{2}/exit-status"
}

# Lists the shards that a host has begun.
begun_on() {
  local list
  list="cd $(printf '%q' "$folder") 2>/dev/null && ls -d shard-*/run.json shard-*/in-progress 2>/dev/null; true"
  parallel --sshlogin "$1" --workdir . bash -c '{}' ::: "$list" | sed -E 's|^shard-([0-9]+)/.*|\1|' | sort -u
}

# A shard's unfinished work is on the host that began it, and parallel alone would give the shard to any free host.
play_on_hosts() {
  local hosts index shard candidates holders=() assigned=() finished=() others=() waiting=() job failed=0
  IFS=, read -ra hosts <<<"$HOSTS"
  for index in "${!hosts[@]}"; do
    for shard in $(begun_on "${hosts[index]}"); do holders[shard]+=" $index"; done
  done

  for ((shard = 1; shard <= shards; shard++)); do
    if grep -qsx 0 "$folder/shard-$shard/exit-status"; then
      finished+=("$shard")
    elif [ -n "${holders[shard]:-}" ]; then
      # Hosts that share a file system all hold the shard, and take turns.
      read -ra candidates <<<"${holders[shard]}"
      assigned[candidates[shard % ${#candidates[@]}]]+="$shard"$'\n'
    else
      others+=("$shard")
    fi
  done

  # Resuming a finished shard plays nothing, but checks that it was played with these flags.
  if [ ${#finished[@]} -gt 0 ]; then printf '%s\n' "${finished[@]}" | play_here || return; fi

  for index in "${!hosts[@]}"; do
    # The trap lets Ctrl-C reach the job, which a script's background jobs otherwise ignore.
    (
      trap - INT
      printf '%s' "${assigned[index]:-}" | play_on "${hosts[index]}"
    ) &
    waiting+=($!)
  done
  for job in "${waiting[@]}"; do wait "$job" || failed=1; done

  # What came back from a host that is no longer listed goes along to the new one.
  if [ ${#others[@]} -gt 0 ]; then printf '%s\n' "${others[@]}" | play_on "$HOSTS" --transferfile "{2}" || failed=1; fi
  return "$failed"
}

play_all() {
  if [ -n "${HOSTS:-}" ]; then play_on_hosts; else seq "$shards" | play_here; fi
}

if ! play_all; then
  echo "error: a shard did not finish, so nothing was merged; anything in $folder/merged is from an earlier run" >&2
  exit 2
fi
folders=()
for shard in $(seq "$shards"); do folders+=("$folder/shard-$shard"); done
"$program" merge "${folders[@]}" --out "$folder/merged" --force
