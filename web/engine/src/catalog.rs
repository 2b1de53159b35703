//! The library's presets, strategies and defaults. The build reads them once, so that the page has them before any
//! worker has started.

use mastermind_lab::{BuiltIn, Entrant, Rules, Tournament};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Result;

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalog {
    /// The name of each preset, and the rules that it stands for.
    presets: Vec<(&'static str, &'static str)>,
    strategies: Vec<&'static str>,
    default_rules: String,
    /// The strategies of a comparison in which none is named.
    default_strategies: Vec<&'static str>,
    /// The strategy behind suggestions and hints.
    adviser: String,
}

#[wasm_bindgen]
pub fn catalog() -> Result<Ts<Catalog>> {
    let rules = Rules::default();
    let catalog = Catalog {
        presets: Rules::PRESETS.to_vec(),
        strategies: BuiltIn::ALL.iter().map(BuiltIn::name).collect(),
        default_rules: rules.to_string(),
        default_strategies: Tournament::DEFAULT_STRATEGIES.to_vec(),
        adviser: Entrant::adviser(&rules)?.name().to_owned(),
    };
    Ok(catalog.into_ts()?)
}
