use super::*;
use crate::common::assert_contains;

#[test]
fn reproduce_confirms_every_published_figure() {
    let printed = squeezed(&Sandbox::new().output("reproduce"));
    for expected in ["knuth total 5801 5801 ok Knuth 1977", "3 5 4 3 4 5; 694 tie at 5 info", "Every check holds."] {
        assert_contains(&printed, expected);
    }
}

#[test]
fn trace_shows_each_guess_its_reply_and_what_is_left() {
    let printed = squeezed(&Sandbox::new().output("trace 3632"));
    for expected in
        ["knuth breaks 3632 in 5 guesses", "1 1122 1,0 256", "2 1344 0,1 44", "3 3526 1,2 7", "5 3632 4,0 1"]
    {
        assert_contains(&printed, expected);
    }
    assert_contains(Sandbox::new().run("trace 1123 -r 4x6:repeats=guesses").exits(2).stderr, "a secret may not");
}

#[test]
fn hardest_gives_the_standing_of_named_secrets() {
    let printed = Sandbox::new().output("hardest -s knuth --secrets 1221,2354 --format csv");
    assert_contains(&printed, "\n4x6,knuth,1228,1221,aabb,3.000,3,62\n");
    assert_contains(&printed, "\n4x6,knuth,1,2354,abcd,5.000,5,694\n");
}

#[test]
fn hardest_separates_tied_secrets_across_strategies() {
    let printed = squeezed(&Sandbox::new().output("hardest -s knuth,expected-size --top 2"));
    assert_contains(&printed, "expected-size 6 3 1652 3442 ...");
    assert_contains(&printed, "Hardest secrets across the 2 deterministic strategies");
}

#[test]
fn list_names_every_strategy_and_preset() {
    let printed = Sandbox::new().output("list");
    let strategies = mastermind_lab::BuiltIn::ALL.iter().map(|strategy| strategy.name());
    strategies
        .chain(mastermind_lab::Rules::PRESETS.iter().map(|preset| preset.0))
        .for_each(|name| assert_contains(&printed, name));
}

#[test]
fn a_written_tree_verifies_compares_and_enters_a_tournament() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", sandbox.output("tree -s knuth:pool=consistent --format knuth"));
    assert_contains(sandbox.output("verify mine.txt --format csv"), "\n4x6,mine.txt,1296,1,5828,");
    assert_contains(sandbox.output("verify mine.txt --against knuth:pool=consistent"), "at every guess");
    assert_contains(
        sandbox.run("verify mine.txt --against knuth").exits(1).stdout,
        "It first differs from knuth after 1122=",
    );
    assert_contains(
        sandbox.output("tournament -s knuth --tree mine=mine.txt --summary-only --format csv"),
        "\n4x6,mine,1296,1,5828,",
    );

    sandbox.write("peeks.txt", "1111\n1112\n");
    sandbox.run("verify peeks.txt").exits(1);
    assert_contains(sandbox.run("tournament -s knuth --tree t=peeks.txt --summary-only").exits(1).stdout, "5801");
    sandbox.run("tournament -r 5x6 --tree mine=mine.txt").exits(2);
}

#[test]
fn the_ranking_shows_the_gap_to_the_optimum() {
    let printed = squeezed(&Sandbox::new().output("tournament -s knuth,optimal --summary-only"));
    assert_contains(&printed, "1 optimal 4.3403 5625 +0.00%");
    assert_contains(&printed, "2 knuth 4.4761 5801 +3.13%");
}

#[test]
fn output_for_programs_has_fixed_columns_and_no_prose() {
    let sandbox = Sandbox::new();
    let traced = sandbox.output("trace 3632 --format csv");
    assert!(
        traced
            .starts_with("rules,strategy,secret,move,guess,reply,left,worst\n4x6,knuth,3632,1,1122,\"1,0\",256,256\n")
    );
    let none_finished = sandbox.run("hardest -r 3x3 -s optimal:depth=2 --format csv").exits(1);
    assert_eq!(none_finished.stdout, "rules,strategy,rank,secret,pattern,mean,max,tied\n");
    assert_eq!(sandbox.output("tournament -r 2x3 --shard 1/2 --out s --format json"), "");
}
