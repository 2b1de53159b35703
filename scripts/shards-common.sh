# shellcheck shell=bash
# What both launchers of shards do first. They source this file with their own arguments, and it sets:
#
#   shards, folder   the first two arguments
#   program          the program to run
#   flags            the tournament's flags for every shard
#
# The shards of one run must share a secret seed, which keys the sample and the players' games. It is drawn once, and
# kept in FOLDER/secret-seed for reruns. It goes to the shards as a flag, since players inherit the environment.

if [ $# -lt 2 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER [TOURNAMENT FLAGS...]" >&2
  exit 2
fi
# shellcheck disable=SC2034 # The launchers use them.
shards=$1 folder=$2 program=${MASTERMIND:-mastermind}
flags=("${@:3}")

# Whether the flags give the secret seed, either by itself or in the run.json of a run to repeat.
has_secret_seed() {
  local flag previous=
  for flag; do
    if [ "$previous" = --config ]; then flag=--config=$flag; fi
    case $flag in
      --secret-seed | --secret-seed=* | --config=*.[jJ][sS][oO][nN]) return 0 ;;
    esac
    previous=$flag
  done
  return 1
}

holds_shards() {
  local file
  for file in "$folder"/shard-*/*; do
    if [ -e "$file" ]; then return 0; fi
  done
  return 1
}

add_secret_seed() {
  local file=$folder/secret-seed draft
  if [ ! -e "$file" ]; then
    # Shards that were begun without the file would not go with a new seed.
    if holds_shards; then return; fi
    mkdir -p "$folder"
    # mktemp gives mode 600. The file is moved into place once it is whole, and never over another launcher's.
    draft=$(mktemp "$file-XXXXXX")
    od -An -v -N16 -tx1 /dev/urandom | tr -d ' \n' >"$draft"
    mv -n "$draft" "$file" || true
    rm -f "$draft"
  fi
  if [ -z "$(cat "$file")" ]; then
    echo "error: $file is empty or cannot be read; restore it, or give the run's seed with --secret-seed" >&2
    exit 2
  fi
  flags=(--secret-seed "$(cat "$file")" ${flags[@]+"${flags[@]}"})
}

if ! has_secret_seed "${@:3}"; then add_secret_seed; fi
