//! Compiles the runtime, or a crate that contains it, to Wasm.
//!
//! `substrate-wasm-builder` would add five minutes to a cold build, for a `wasm-opt` pass that
//! only strips names.

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "wasm32v1-none";

/// Builds `package` under the target folder, and returns the file. `cfgs` are set on that package alone.
///
/// The next build of the same package overwrites the file.
pub fn build(package: &str, cfgs: &[&str], target: &Path) -> Result<PathBuf, Box<dyn Error + Send + Sync>> {
    // One folder for every profile, and for clippy, so that the runtime is compiled once.
    let folder = target.join("wasm");
    let rustc = env::var("RUSTC").unwrap_or("rustc".into());
    let sysroot = Command::new(rustc).args(["--print", "sysroot"]).output()?.stdout;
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
        .args(["rustc", "--locked", "--package", package, "--no-default-features", "--crate-type=cdylib"])
        .args(["--profile=runtime", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !Path::new(&sysroot).join("lib/rustlib").join(TARGET).exists() {
        // conda-forge does not package this target, so core and alloc are built from rust-src.
        cargo.arg("-Zbuild-std=core,alloc").env("RUSTC_BOOTSTRAP", "1");
    }
    cargo.arg("--").args(cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
    if !cargo.status()?.success() {
        return Err(
            format!("{package} did not compile for {TARGET}; `make build` sets up what that needs").into()
        );
    }
    Ok(folder.join(TARGET).join("runtime").join(package.replace('-', "_")).with_extension("wasm"))
}
