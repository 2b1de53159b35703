//! The features in pairs. Each pair works, or is refused before any play with the reason.

use Feature::*;

use super::*;
use crate::common::assert_contains;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Feature {
    Prior,
    HardMode,
    Words,
    Player,
    Formula,
    Sample,
    Shards,
    Resuming,
}

const FEATURES: [Feature; 8] = [Prior, HardMode, Words, Player, Formula, Sample, Shards, Resuming];
const CODES: &str = "111 112 121 122 211 212 221 222";
const WORDS: &str = "BAT CAT HAT TAB CAB HUB CUT BUT";

/// A tournament that has some of the features, with its files.
struct Case<'a> {
    features: &'a [Feature],
    sandbox: Sandbox,
    command: String,
    tree: String,
}

impl<'a> Case<'a> {
    fn new(features: &'a [Feature]) -> Self {
        let (sandbox, has) = (Sandbox::new(), |feature| features.contains(&feature));
        let flag = |feature, flag: &str| if has(feature) { flag.to_owned() } else { String::new() };
        let (board, secrets) = if has(Words) { ("words", WORDS) } else { ("3x2", CODES) };
        sandbox.write("words.txt", secrets.replace(' ', "\n"));
        let weights = secrets.split(' ').zip([5, 0, 1, 2, 9, 1, 3, 1]);
        sandbox.write("prior.csv", String::from_iter(weights.map(|(secret, weight)| format!("{secret},{weight}\n"))));
        // It tries the secrets in turn, so in hard mode some of its guesses are illegal.
        sandbox.write("player.sh", format!("for guess in {secrets}; do echo $guess; read reply || exit; done"));

        let rules = [
            format!("-r {board}:feedback=wordle:limit=8{}", flag(HardMode, ":hard=yes")),
            flag(Words, "--words words.txt"),
            flag(Prior, "--prior prior.csv"),
        ]
        .join(" ");
        let command = [
            format!("tournament {rules} -s entropy,random-consistent,optimal:opener={} --trials 3", &secrets[..3]),
            "--tree saved=tree.txt --size 400".to_owned(),
            flag(Player, "--player 'mine=sh player.sh'"),
            flag(Formula, "-s 'sum(n*p-win):name=own'"),
            flag(Sample, "--sample 5 --secret-seed 9f3a"),
        ]
        .join(" ");
        let tree = sandbox.output(&format!("tree {rules} --format paths"));
        Self { features, sandbox, command, tree }
    }

    fn play(&self, flags: &str) {
        let mut command = format!("{} {flags}", self.command);
        if self.features.contains(&Resuming) {
            // The tree is cut short, so its entrant fails and is left to be played again.
            self.sandbox.write("tree.txt", self.tree.lines().next().unwrap());
            self.sandbox.run(&command).exits(1);
            command += " --resume";
        }
        self.sandbox.write("tree.txt", &self.tree);
        let notes = self.sandbox.run(&command).exits(0).stderr;
        assert_eq!(notes.contains("pairs are done"), self.features.contains(&Resuming), "{command}");
    }

    /// However it is played, read back or repeated, it has the figures of a plain run.
    fn check(&self) {
        let sandbox = &self.sandbox;
        if self.features.contains(&Shards) {
            self.play("--shard 1/2 --out 1");
            self.play("--shard 2/2 --out 2");
            sandbox.output("merge 1 2 --out run");
        } else {
            self.play("--out run");
        }
        let summary = sandbox.read("run/summary.csv");
        assert_eq!(sandbox.output(&format!("{} --summary-only --format csv", self.command)), summary);
        let entrants = 4 + self.features.iter().filter(|feature| matches!(feature, Player | Formula)).count();
        assert_eq!(summary.matches(",ok,0,").count(), entrants, "{summary}");

        // A run needs neither of its lists.
        for file in ["words.txt", "prior.csv"] {
            fs::remove_file(sandbox.path(file)).unwrap();
        }
        assert_eq!(sandbox.output("tournament --config run/run.json --summary-only --format csv"), summary);
        sandbox.output("report run --out reported");
        assert_eq!(sandbox.csv_files("reported"), sandbox.csv_files("run"));
        assert_contains(sandbox.output("review run --summary-only --format csv"), ",entropy,");
    }
}

#[test]
fn every_pair_of_features_works_and_so_do_all_at_once() {
    let pairs =
        (0..FEATURES.len()).flat_map(|second| (0..second).map(move |first| [FEATURES[first], FEATURES[second]]));
    for features in pairs.map(Vec::from).chain([FEATURES.to_vec()]) {
        println!("{features:?}");
        Case::new(&features).check();
    }
}

#[test]
fn what_does_not_go_together_is_refused_before_any_play() {
    for (flags, reason) in [
        ("-r 3x2:hard=yes", "a mark for each peg"),
        ("-r words:feedback=total-only:hard=yes --words words.txt", "a mark for each peg"),
        ("-r words --words words.txt --prior prior.csv", "prior.csv"),
        ("-r 3x2 --prior prior.csv -s optimal:under=30", "under"),
        ("-r 3x2 -s optimal:top=2:opener=112", "opener"),
        ("-r 3x2 -s 'sum(n^2):opener=CAT'", "opener"),
        ("-r 3x2 --resume --force", "--force"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("words.txt", WORDS.replace(' ', "\n"));
        sandbox.write("prior.csv", "111,2\n112,1\n");
        let ran = sandbox.run(&format!("tournament {flags} --player 'mine=touch started' --out run")).exits(2);
        assert_contains(ran.stderr, reason);
        assert_eq!(sandbox.list("."), ["prior.csv", "words.txt"], "{flags}");
    }
}
