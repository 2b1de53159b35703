#!/usr/bin/env bash
# Submits a tournament as a Slurm job array, and a job that merges the shards. Run it again to go on after a time-out.
#
#   scripts/shards-slurm.sh SHARDS FOLDER [TOURNAMENT FLAGS...]
#
# MASTERMIND is the program (default: mastermind), and CPUS the cores for each shard (default: 1). Slurm's own
# variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, set the rest. FOLDER must be on a shared file system.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "usage: $0 SHARDS FOLDER [TOURNAMENT FLAGS...]" >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
program=${MASTERMIND:-mastermind}
mkdir -p "$folder/logs"

array=$(
  sbatch --parsable --job-name mastermind --array "1-$shards" --cpus-per-task "${CPUS:-1}" \
    --output "$folder/logs/shard-%a.log" /dev/stdin "$program" "$shards" "$folder" "$@" <<'JOB'
#!/usr/bin/env bash
program=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
exec "$program" tournament "$@" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$shard/$shards" --out "$folder/shard-$shard" --resume
JOB
)

# After any ending, because a shard with a failed entrant exits with 1. `merge` names any shard that is not whole.
merge=$(
  sbatch --parsable --job-name mastermind-merge --dependency "afterany:${array%%;*}" \
    --output "$folder/logs/merge.log" /dev/stdin "$program" "$folder" <<'JOB'
#!/usr/bin/env bash
exec "$1" merge "$2"/shard-* --out "$2/merged" --force
JOB
)
echo "Submitted job array $array and merge job $merge. The results will be in $folder/merged."
