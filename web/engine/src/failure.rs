//! Errors. Each has a cause, for which the page has a message in its reader's language.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Tsify, Serialize)]
pub struct Failure {
    cause: Cause,
    /// The library's own words, in English.
    detail: String,
}

#[derive(Tsify, Serialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Rules,
    NoWords,
    Words,
    Encoding,
    TooLarge,
    Strategy,
    Clue,
    UnlistedWord,
    RepeatedColor,
    BrokenHint,
    Secret,
    Other,
}

impl Cause {
    /// A failure with no detail from the library.
    pub fn alone(self) -> Failure {
        Failure { cause: self, detail: String::new() }
    }

    /// A function for `map_err`, which gives one of the library's errors this cause.
    pub fn of(self) -> impl Fn(mastermind_lab::Error) -> Failure {
        move |error| Failure { cause: self, detail: error.to_string() }
    }
}

impl From<mastermind_lab::Error> for Failure {
    fn from(error: mastermind_lab::Error) -> Self {
        Cause::Other.of()(error)
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self { cause: Cause::Other, detail: error.to_string() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.into_js().map_or(Self::NULL, Self::from)
    }
}
