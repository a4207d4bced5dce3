//! `gridsolve-bindgen MODULE FOLDER`: what `wasm-bindgen --target web` does, with nothing to install.
//!
//! It also compresses the module with Zopfli, whose gzip files are 5% smaller than zlib's.

use std::env;
use std::error::Error;
use std::fs::File;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        return Err("usage: gridsolve-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true);
    bindgen.remove_producers_section(true).generate(folder)?;

    let bound = File::open(folder.join("engine_bg.wasm"))?;
    let packed = File::create(folder.join("engine_bg.wasm.gz"))?;
    Ok(zopfli::compress(zopfli::Options::default(), zopfli::Format::Gzip, bound, packed)?)
}
