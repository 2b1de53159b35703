//! Lets a file give a list of one text as that text alone: `rules = "4x6"` for `rules = ["4x6"]`.

use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a list of such texts")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

pub(super) fn one_or_many<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    Ok(match Texts::deserialize(source)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}
