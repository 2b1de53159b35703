//! The launchers of shards.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::common::assert_contains;

/// Stands in for Slurm: it runs each job at once, and keeps the last one's output and status. The file `requeue` runs
/// that job again. It refuses an array as Slurm does, by the size in the file `max-array-size`.
pub const SBATCH: &str = r#"#!/usr/bin/env bash
last=1
while [ "$1" != /dev/stdin ]; do
  if [ "$1" = --array ]; then last=${2#1-}; fi
  if [ "$1" = --dependency ]; then echo "$2" >dependency; fi
  shift
done
shift
if [ "$last" -ge "$(cat max-array-size 2>/dev/null || echo 1001)" ]; then
  echo "sbatch: error: Batch job submission failed: Invalid job array specification" >&2
  exit 1
fi
job=$(cat)
printf '%q ' bash -c "$job" job "$@" >requeue
for task in $(seq "$last"); do
  SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 bash -c "$job" job "$@" >job-output 2>job-errors
  echo $? >job-status
done
echo >>jobs
echo $(($(wc -l <jobs)))
"#;

const SCONTROL: &str = r#"#!/usr/bin/env bash
echo "MaxArraySize            = $(cat max-array-size)"
"#;

/// Stands in for ssh: each host is a home folder under `hosts`, so that the hosts share no files. It sets `SHELL` as
/// a real login does, since GNU parallel starts each remote command with that shell.
const SSH: &str = r#"#!/usr/bin/env bash
while [[ $1 = -* ]]; do shift; done
export HOME=$SANDBOX/hosts/$1 SHELL=$BASH
shift
if [ "$1" = -- ]; then shift; fi
mkdir -p "$HOME" && cd "$HOME" && exec bash -c "$*"
"#;

/// A player of 1x4 that notes its host in the file `games` for each game.
const PLAYER: &str = r#"#!/usr/bin/env bash
basename "$HOME" >>"$SANDBOX/games"
for guess in 1 2 3 4; do echo $guess; read -r reply; done
"#;
const GAMES: &str = "-r 1x4 -s knuth --player mine=player";
/// A player of those plays four games, and each of two shards plays eight test games twice.
const GAMES_PLAYED: usize = 4 + 2 * 16;

fn install(sandbox: &Sandbox, name: &str, script: &str) {
    let name = format!("bin/{name}");
    sandbox.write(&name, script);
    fs::set_permissions(sandbox.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A sandbox in which no script can reach a real cluster or host.
fn with_stand_ins() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, script) in [("sbatch", SBATCH), ("scontrol", SCONTROL), ("ssh", SSH), ("player", PLAYER)] {
        install(&sandbox, name, script);
    }
    sandbox
}

fn launcher(sandbox: &Sandbox, script: &str, arguments: &str) -> Command {
    let mut command = Command::new(format!("{}/scripts/{script}", env!("CARGO_MANIFEST_DIR")));
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let home = sandbox.path(".").canonicalize().unwrap();
    command.args(shlex::split(arguments).unwrap()).current_dir(&home);
    command.env("MASTERMIND", env!("CARGO_BIN_EXE_mastermind")).env("PATH", path);
    command.env("SANDBOX", &home).env("HOME", &home).env_remove("HOSTS").env_remove("PARALLEL_SSH");
    // Cron and CI may name no shell, and the launchers must work there too.
    command.env_remove("SHELL");
    command
}

fn launch(sandbox: &Sandbox, script: &str, arguments: &str) -> Ran {
    Ran::of(launcher(sandbox, script, arguments), "")
}

fn launch_on(hosts: &str, sandbox: &Sandbox, arguments: &str) -> Ran {
    let mut command = launcher(sandbox, "shards-parallel.sh", arguments);
    command.env("HOSTS", hosts);
    Ran::of(command, "")
}

/// The output and status of the merge job.
fn submit(sandbox: &Sandbox, arguments: &str) -> Ran {
    launch(sandbox, "shards-slurm.sh", arguments).exits(0);
    let code = sandbox.read("job-status").trim().parse().ok();
    Ran { code, stdout: sandbox.read("job-output"), stderr: sandbox.read("job-errors") }
}

fn check_launcher(sandbox: &Sandbox, launch: impl Fn(&str) -> Ran) {
    const FLAGS: &str =
        "-r 3x4 -s knuth,optimal,random-consistent --trials 5 --threads 2 --title 'a {} {1} {= b =} $c'";
    launch(&format!("3 p {FLAGS}")).exits(0);
    sandbox.output(&format!("tournament {FLAGS} --out whole"));
    assert_eq!(sandbox.csv_files("p/merged"), sandbox.csv_files("whole"));
    assert_contains(sandbox.read("p/merged/run.json"), "\"a {} {1} {= b =} $c\"");
    for other_run in ["3 p -r 3x4 -s nonsense", "3 p -r 3x4 -s entropy", &format!("2 p {FLAGS}")] {
        let ran = launch(other_run).exits(2);
        assert_contains(&ran.stderr, "from an earlier run");
        assert!(!ran.stdout.contains("knuth"));
    }
    launch("2 q -r 3x4 -s knuth,optimal:opener=112:depth=2").exits(1);
    assert_contains(sandbox.read("q/merged/summary.csv"), "3x4,knuth,64,");
}

#[test]
#[ignore = "needs bash and GNU parallel"]
fn the_parallel_launcher_merges_only_what_it_has_just_played() {
    let sandbox = with_stand_ins();
    check_launcher(&sandbox, |arguments| launch(&sandbox, "shards-parallel.sh", arguments));
}

#[test]
#[ignore = "needs bash, GNU parallel and rsync"]
fn so_does_it_over_ssh() {
    let sandbox = with_stand_ins();
    check_launcher(&sandbox, |arguments| launch_on("1/a.invalid,1/b.invalid", &sandbox, arguments));
}

#[test]
#[ignore = "needs bash"]
fn so_does_the_slurm_launcher() {
    let sandbox = with_stand_ins();
    check_launcher(&sandbox, |arguments| submit(&sandbox, arguments));
}

#[test]
#[ignore = "needs bash, GNU parallel and rsync"]
fn a_shard_that_one_host_finished_is_not_played_again_by_another() {
    let sandbox = with_stand_ins();
    launch_on("1/a.invalid", &sandbox, &format!("2 p {GAMES}")).exits(0);
    let played = sandbox.read("games");
    launch_on("1/b.invalid", &sandbox, &format!("2 p {GAMES}")).exits(0);
    assert_eq!(sandbox.read("games"), played);
    assert_eq!(sandbox.read("games"), "a.invalid\n".repeat(GAMES_PLAYED));

    // An interruption keeps a host's files from coming back.
    for shard in ["p/shard-1", "p/shard-2"] {
        fs::remove_dir_all(sandbox.path(shard)).unwrap();
    }
    launch_on("2/b.invalid,1/a.invalid", &sandbox, &format!("2 p {GAMES}")).exits(0);
    assert_eq!(sandbox.read("games"), "a.invalid\n".repeat(GAMES_PLAYED));
}

#[test]
#[ignore = "needs bash, GNU parallel and rsync"]
fn a_shard_that_exited_with_1_is_completed_by_a_rerun_on_any_host() {
    for later_hosts in ["1/a.invalid", "1/b.invalid"] {
        let sandbox = with_stand_ins();
        let arguments = format!("2 p {GAMES} --player late=late-player");
        install(&sandbox, "late-player", "#!/no/such/interpreter\n");
        launch_on("1/a.invalid", &sandbox, &arguments).exits(1);
        install(&sandbox, "late-player", PLAYER);
        launch_on(later_hosts, &sandbox, &arguments).exits(0);
        assert_eq!(sandbox.read("games").lines().count(), 2 * GAMES_PLAYED, "each player plays each game once");
    }
}

#[test]
#[ignore = "needs bash"]
fn a_requeued_merge_job_merges_again() {
    let sandbox = with_stand_ins();
    let merged = submit(&sandbox, "2 p -r 3x3 -s knuth").exits(0);
    let mut requeued = Command::new("bash");
    requeued.arg("requeue").current_dir(sandbox.path("."));
    assert_eq!(Ran::of(requeued, "").exits(0).stdout, merged.stdout);
}

#[test]
#[ignore = "needs bash"]
fn more_shards_than_an_array_holds_go_into_several() {
    let sandbox = with_stand_ins();
    sandbox.write("max-array-size", "3");
    submit(&sandbox, "5 p -r 3x4 -s knuth").exits(0);
    assert_eq!(sandbox.read("dependency"), "afterany:1:2:3\n");
    sandbox.output("tournament -r 3x4 -s knuth --out whole");
    assert_eq!(sandbox.csv_files("p/merged"), sandbox.csv_files("whole"));

    sandbox.write("max-array-size", "0");
    assert_contains(launch(&sandbox, "shards-slurm.sh", "5 q -r 3x4").exits(2).stderr, "use fewer shards");
}

/// Stands in for the program. It notes the arguments and the environment of each shard, and leaves a shard's files.
const RECORDER: &str = r#"#!/usr/bin/env bash
if [ "$1" = merge ]; then exit; fi
echo "$*" >>"$SANDBOX/arguments"
env >>"$SANDBOX/environment"
while [ "$1" != --out ]; do shift; done
mkdir -p "$2" && touch "$2/run.json" "$2/shard.json"
"#;

#[test]
#[ignore = "needs bash, GNU parallel and rsync"]
fn all_shards_get_one_secret_seed_unless_the_run_has_its_own() {
    for (script, hosts) in [("shards-parallel.sh", ""), ("shards-parallel.sh", "2/a.invalid"), ("shards-slurm.sh", "")]
    {
        let sandbox = with_stand_ins();
        install(&sandbox, "recorder", RECORDER);
        // For each shard, the values that it got for the flag.
        let seeds_of = |arguments: &str| {
            sandbox.write("arguments", "");
            let mut command = launcher(&sandbox, script, arguments);
            command.env("MASTERMIND", "recorder").env("HOSTS", hosts);
            Ran::of(command, "").exits(0);
            let values = |line: &str| {
                let after_each_flag = line.split("--secret-seed").skip(1);
                Vec::from_iter(after_each_flag.map(|rest| rest[1..].split(' ').next().unwrap())).join(" ")
            };
            Vec::from_iter(sandbox.read("arguments").lines().map(values))
        };

        let first = seeds_of("2 p --player a=b");
        let seed = sandbox.read("p/secret-seed");
        assert!(seed.len() == 32 && seed.chars().all(|digit| digit.is_ascii_hexdigit()), "{seed}");
        assert_eq!(fs::metadata(sandbox.path("p/secret-seed")).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(first, [&*seed; 2]);
        assert_eq!(seeds_of("2 p --player a=b"), first);
        sandbox.write("a.toml", "bots = ['a=b']");
        assert!(!sandbox.read("environment").contains(&seed));
        assert_ne!(seeds_of("1 toml --config a.toml --title a.json"), [&*seed]);
        assert!(sandbox.path("toml/secret-seed").exists());

        sandbox.write("earlier/shard-1/run.json", "");
        for (folder, flags, expected) in [
            ("own", "--tree a=b --secret-seed mine", "mine"),
            ("joined", "--bot=a=b --secret-seed=mine", "mine"),
            ("repeated", "--config run.json --player a=b", ""),
            ("earlier", "--player a=b", ""),
            ("built-in", "--sample 9", ""),
        ] {
            assert_eq!(seeds_of(&format!("1 {folder} {flags}")), [expected], "{script} {flags}");
            assert!(!sandbox.path(folder).join("secret-seed").exists());
        }
    }
}
