//! Compiles the runtime to Wasm, for the node to put in a genesis block.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    for source in ["Cargo.lock", "Cargo.toml", "pallets", "primitives", "runtime"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let target = out.ancestors().nth(4).ok_or("OUT_DIR is not in a target folder")?;
    fs::copy(assize_wasm::build("assize-runtime", &[], target)?, out.join("runtime.wasm"))?;
    Ok(())
}
