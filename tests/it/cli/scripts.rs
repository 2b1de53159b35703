//! The launchers of shards.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::common::assert_contains;

/// Stands in for Slurm: it runs each job at once, and keeps the last one's output and status.
pub const SBATCH: &str = r#"#!/usr/bin/env bash
last=1
while [ "$1" != /dev/stdin ]; do
  if [ "$1" = --array ]; then last=${2#1-}; fi
  shift
done
shift
job=$(cat)
for task in $(seq "$last"); do
  SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 bash -c "$job" job "$@" >job-output 2>job-errors
  echo $? >job-status
done
echo 1
"#;

fn launch(sandbox: &Sandbox, script: &str, arguments: &str) -> Ran {
    let mut command = Command::new(format!("{}/scripts/{script}", env!("CARGO_MANIFEST_DIR")));
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    command.args(shlex::split(arguments).unwrap()).current_dir(sandbox.path("."));
    command.env("MASTERMIND", env!("CARGO_BIN_EXE_mastermind")).env("PATH", path);
    Ran::of(command, "")
}

fn check_launcher(sandbox: &Sandbox, launch: impl Fn(&str) -> Ran) {
    const FLAGS: &str = "-r 3x4 -s knuth,random-consistent --trials 5 --threads 2 --title 'a {} {1} {= b =} $c'";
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
    let sandbox = Sandbox::new();
    check_launcher(&sandbox, |arguments| launch(&sandbox, "shards-parallel.sh", arguments));
}

#[test]
#[ignore = "needs bash"]
fn so_does_the_slurm_launcher() {
    let sandbox = Sandbox::new();
    sandbox.write("bin/sbatch", SBATCH);
    fs::set_permissions(sandbox.path("bin/sbatch"), fs::Permissions::from_mode(0o755)).unwrap();
    check_launcher(&sandbox, |arguments| {
        launch(&sandbox, "shards-slurm.sh", arguments).exits(0);
        let code = sandbox.read("job-status").trim().parse().ok();
        Ran { code, stdout: sandbox.read("job-output"), stderr: sandbox.read("job-errors") }
    });
}
