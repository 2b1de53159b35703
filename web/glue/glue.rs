//! Does the work of `wasm-bindgen`'s own program, so that nobody has to install one of just the right version.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else { bail!("usage: glue MODULE FOLDER") };
    let mut glue = Bindgen::new();
    glue.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    glue.remove_name_section(true).remove_producers_section(true).generate(folder)
}
