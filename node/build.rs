//! Compiles the runtime to Wasm, for the node to put in its genesis block.
//!
//! `substrate-wasm-builder` would add five minutes to a cold build, for a `wasm-opt` pass that
//! only strips names.

use std::{env, error::Error, path::Path, process::Command};

const TARGET: &str = "wasm32v1-none";

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["Cargo.lock", "Cargo.toml", "pallets", "primitives", "runtime"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    // One folder for every profile, and for clippy, so that the runtime is compiled once.
    let out_dir = env::var("OUT_DIR")?;
    let folder =
        Path::new(&out_dir).ancestors().nth(4).ok_or("OUT_DIR is not in a target folder")?.join("wasm");
    let sysroot = Command::new(env::var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let sysroot = String::from_utf8(sysroot)?.trim().to_owned();

    let cargo_home =
        env::var_os("CARGO_HOME").map(Into::into).or(env::home_dir().map(|home| home.join(".cargo")));

    // Panic messages name source files, and must not tell where the runtime was built.
    let flags = [
        "--cfg=substrate_runtime".to_owned(),
        "-Clink-arg=--export-table".to_owned(),
        format!("--remap-path-prefix={}=cargo", cargo_home.ok_or("there is no home folder")?.display()),
        format!("--remap-path-prefix={sysroot}=rust"),
    ];
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .args([
            "rustc",
            "--locked",
            "--package=assize-runtime",
            "--no-default-features",
            "--crate-type=cdylib",
        ])
        .args(["--profile=runtime", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !Path::new(&sysroot).join("lib/rustlib").join(TARGET).exists() {
        // conda-forge does not package this target, so core and alloc are built from rust-src.
        cargo.arg("-Zbuild-std=core,alloc").env("RUSTC_BOOTSTRAP", "1");
    }
    if !cargo.status()?.success() {
        return Err(format!(
            "the runtime did not compile for {TARGET}; `make build` sets up what that needs"
        )
        .into());
    }
    let wasm = folder.join(TARGET).join("runtime/assize_runtime.wasm");
    println!("cargo::rustc-env=RUNTIME_WASM={}", wasm.display());
    Ok(())
}
