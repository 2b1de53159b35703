//! Reports the progress of a long call to the page.

use mastermind_lab::Progress;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `worker.ts` defines this function.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: f64);
}

/// A handle that tells the page how far the work has come.
pub fn watched() -> Progress {
    Progress::with_callback(|progress| report_progress(progress.fraction()))
}
