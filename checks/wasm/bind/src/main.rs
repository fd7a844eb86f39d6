//! `secant-wasm-bind MODULE FOLDER` is `wasm-bindgen --target nodejs MODULE --out-dir FOLDER`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: secant-wasm-bind MODULE FOLDER".into());
    };
    Ok(Bindgen::new().input_path(module).nodejs(true)?.generate(folder)?)
}
