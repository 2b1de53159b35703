#!/usr/bin/env bash
# Submits a tournament as Slurm job arrays, and a job that merges the shards. Run it again to go on after a time-out,
# or to complete the shards in which an entrant failed or lacks games.
#
#   scripts/shards-slurm.sh SHARDS FOLDER [TOURNAMENT FLAGS...]
#
# MASTERMIND is the program (default: mastermind), and CPUS the cores for each shard (default: 1). Slurm's own
# variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, set the rest. FOLDER must be on a shared file system.
#
# This script needs shards-common.sh beside it, which keeps the shards' secret seed in FOLDER/secret-seed.
set -euo pipefail
# shellcheck source=scripts/shards-common.sh
source "$(dirname "$0")/shards-common.sh" "$@"
mkdir -p "$folder/logs"

# Each shard leaves a mark once it is whole, so that files of an earlier submission cannot pass for this one's. The
# marks are never removed, since Slurm may requeue the merge job at any moment, and it then looks at them again.
marks=$(mktemp -d "$folder/logs/marks-XXXXXX")

# The most shards in one array. Its indices must stay below the cluster's MaxArraySize, which is 1001 by default.
largest_array() {
  local config size tasks
  config=$(scontrol show config 2>/dev/null || true)
  size=$(sed -nE 's/^MaxArraySize *= *([0-9]+).*/\1/p' <<<"$config")
  tasks=$(sed -nE 's/.*max_array_tasks=([0-9]+).*/\1/p' <<<"$config")
  size=$((${size:-1001} - 1))
  if [ "${tasks:-$size}" -lt "$size" ]; then size=$tasks; fi
  echo $((size > 1 ? size : 1))
}

# Submits the shards that follow the first OFFSET, COUNT of them, with the tournament's flags. It prints the job's id.
submit_array() {
  local offset=$1 count=$2 log=shard-%a.log
  shift 2
  if [ "$offset" -gt 0 ]; then log=shard-$offset+%a.log; fi
  sbatch --parsable --job-name mastermind --array "1-$count" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/logs/$log" /dev/stdin "$program" "$shards" "$folder" "$marks" "$offset" "$@" <<'JOB'
#!/usr/bin/env bash
program=$1 shards=$2 folder=$3 marks=$4 shard=$(($5 + SLURM_ARRAY_TASK_ID))
shift 5
# A default, which a --threads among the flags overrides.
export RAYON_NUM_THREADS=$SLURM_CPUS_PER_TASK
"$program" tournament "$@" --shard "$shard/$shards" --out "$folder/shard-$shard" --resume
status=$?
# A shard with a failed or incomplete entrant exits with 1, and can still be merged.
if [ $status -le 1 ]; then touch "$marks/$shard"; fi
exit $status
JOB
}

# Submits the job that waits for the arrays, whose ids are joined by colons. It prints the job's id.
submit_merge() {
  sbatch --parsable --job-name mastermind-merge --dependency "afterany:$1" \
    --output "$folder/logs/merge.log" /dev/stdin "$program" "$shards" "$folder" "$marks" <<'JOB'
#!/usr/bin/env bash
program=$1 shards=$2 folder=$3 marks=$4 folders=() unfinished=
for shard in $(seq "$shards"); do
  folders+=("$folder/shard-$shard")
  if [ ! -e "$marks/$shard" ]; then unfinished+=" $shard"; fi
done
if [ -n "$unfinished" ]; then
  echo "error: these shards did not finish:$unfinished. See their logs in $folder/logs." >&2
  echo "Nothing was merged; anything in $folder/merged is from an earlier run." >&2
  exit 2
fi
exec "$program" merge "${folders[@]}" --out "$folder/merged" --force
JOB
}

refused() {
  echo "error: Slurm refused $1, for the reason above. If that is a limit on the number of jobs, use fewer shards" \
    "in a new folder, and raise CPUS." >&2
  if [ -n "$arrays" ]; then
    echo "No merge will follow the jobs that it took. To stop them, run: scancel ${arrays//:/ }" >&2
  fi
  exit 2
}

arrays='' size=$(largest_array)
for ((offset = 0; offset < shards; offset += size)); do
  count=$((shards - offset < size ? shards - offset : size))
  array=$(submit_array "$offset" "$count" ${flags[@]+"${flags[@]}"}) ||
    refused "shards $((offset + 1)) to $((offset + count))"
  # The id may be followed by a semicolon and the cluster's name.
  arrays+=${arrays:+:}${array%%;*}
done
merge=$(submit_merge "$arrays") || refused "the merge job"
echo "Submitted job array ${arrays//:/, } and merge job $merge. If that job succeeds, the results are in $folder/merged."
