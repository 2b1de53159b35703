//! The options that follow a built-in strategy's name.

use crate::support::options::{Spec, choose, positive, unknown};
use crate::{Choice, Entrant, Greedy, Heuristic, Opener, Pool, Result, SearchOptions, Strategy, Ties};

/// The strategy that takes `depth` and `width`, and has no ties to break.
pub(super) const SEARCHING: &str = "optimal";

const POOLS: [(&str, Pool); 2] = [("all", Pool::All), ("consistent", Pool::Consistent)];
const TIES: [(&str, Ties); 3] = [("consistent", Ties::Consistent), ("lowest", Ties::Lowest), ("random", Ties::Random)];

#[derive(Default)]
pub(super) struct Options {
    /// The strategy's name with its options, as text that reads back the same.
    name: String,
    opener: Opener,
    pub pool: Pool,
    pub ties: Option<Ties>,
    pub search: SearchOptions,
}

impl Options {
    pub fn read(strategy: &str, spec: &Spec) -> Result<Self> {
        let mut options = Self { name: strategy.to_owned(), ..Self::default() };
        let keys: &[&str] =
            if strategy == SEARCHING { &["opener", "pool", "depth", "width"] } else { &["opener", "pool", "ties"] };
        for (key, value) in &spec.options {
            match (key.as_str(), *value) {
                _ if !keys.contains(&key.as_str()) => return Err(unknown("key", key, keys)),
                ("opener", "best") => options.opener = Opener::Best,
                ("opener", "each") => options.opener = Opener::Each,
                ("opener", code) => options.opener = Opener::Code(code.to_owned()),
                ("pool", _) => options.pool = choose("pool", value, &POOLS)?,
                ("ties", _) => options.ties = Some(choose("tie rule", value, &TIES)?),
                ("depth", _) => options.search = options.search.with_depth(positive(key, value)?),
                _ => options.search = options.search.with_width(positive(key, value)?),
            }
            options.name += &format!(":{key}={value}");
        }
        Ok(options)
    }

    pub fn enter(&self, strategy: impl Strategy + 'static) -> Entrant {
        Entrant::new(&self.name, strategy).with_opener(self.opener.clone())
    }

    pub fn greedy(&self, heuristic: impl Heuristic + 'static) -> Entrant {
        let choice = Choice::new().with_pool(self.pool).with_ties(self.ties.unwrap_or_default());
        self.enter(Greedy::new(heuristic).with_choice(choice))
    }
}
