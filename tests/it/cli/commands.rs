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
