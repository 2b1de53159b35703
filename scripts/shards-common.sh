# shellcheck shell=bash
# What both launchers of shards do first. They source this file with their own arguments, and it sets:
#
#   shards, folder   the first two arguments
#   program          the program to run
#   flags            the tournament's flags for every shard
#
# The shards of a run with programs or trees must share a secret seed, which keys the sample and the players' games. It is drawn once, and
# kept in FOLDER/secret-seed for reruns. It goes to the shards as a flag, since players inherit the environment.

if [ $# -lt 2 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER [TOURNAMENT FLAGS...]" >&2
  exit 2
fi
# shellcheck disable=SC2034 # The launchers use them.
shards=$1 folder=$2 program=${MASTERMIND:-mastermind}
flags=("${@:3}")

# Whether the flags enter a program or a tree, and give no secret seed. The run.json of a run to repeat has its own.
# Built-in strategies alone need none, and so get the sample that an unsharded run would.
needs_secret_seed() {
  local flag previous='' needs=false
  for flag; do
    if [ "$previous" = --config ]; then flag=--config=$flag; fi
    case $flag in
      --secret-seed | --secret-seed=* | --config=*.[jJ][sS][oO][nN]) return 1 ;;
      --player | --player=* | --bot | --bot=* | --tree | --tree=*) needs=true ;;
      --config=*)
        if grep -Eqs '^\s*secret[-_]seed\s*=' "${flag#*=}"; then return 1; fi
        if grep -Eqs '^\s*(player|bot|tree)s?\s*=' "${flag#*=}"; then needs=true; fi
        ;;
    esac
    previous=$flag
  done
  $needs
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

if needs_secret_seed "${@:3}"; then add_secret_seed; fi
