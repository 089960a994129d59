//! Builds the console into `OUT_DIR/site`, from a copy, so that the source tree is left as it is.
//!
//! Only a release build does, so that `cargo test` needs no Node.js.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

const LOCK: &str = "package-lock.json";
const SOURCES: [&str; 13] = [
    LOCK,
    "package.json",
    "tsconfig.json",
    "app/index.html",
    "app/package.json",
    "app/src",
    "app/tsconfig.json",
    "app/vite.config.ts",
    "kit/.papi/assize.scale",
    "kit/.papi/polkadot-api.json",
    "kit/package.json",
    "kit/src",
    "kit/tsconfig.json",
];

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let (work, site) = (out_dir.join("work"), out_dir.join("site"));
    let is_release = env::var_os("PROFILE").is_some_and(|profile| profile == "release");
    match if is_release { build(&work, &site) } else { fs::create_dir_all(&site) } {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            println!("cargo::error=cannot build the console: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn build(work: &Path, site: &Path) -> io::Result<()> {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        copy(Path::new(source), &work.join(source))?;
    }
    let installed = work.join("node_modules").join(LOCK);
    if fs::read(&installed).ok() != Some(fs::read(LOCK)?) {
        run(npm(work).args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
        fs::copy(LOCK, installed)?;
    }
    run(npm(work).args(["run", "prepare", "-w", "kit"]))?;
    run(npm(work).args(["run", "build", "-w", "app", "--", "--outDir"]).arg(site))
}

/// Replaces a folder whole, so that a deleted file does not live on.
fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if source.is_file() {
        fs::create_dir_all(target.parent().unwrap_or(target))?;
        return fs::write(target, fs::read(source)?);
    }
    if target.exists() {
        fs::remove_dir_all(target)?;
    }
    fs::read_dir(source)?
        .try_for_each(|entry| entry.and_then(|it| copy(&it.path(), &target.join(it.file_name()))))
}

fn npm(folder: &Path) -> Command {
    let mut npm = Command::new("npm");
    // Cargo reads standard output as instructions.
    npm.current_dir(folder).stdout(io::stderr());
    npm
}

fn run(npm: &mut Command) -> io::Result<()> {
    const NEEDS: &str =
        "A release build needs npm, and Node.js 20.19 or 22.12 or later: see https://nodejs.org";
    let words = npm.get_args().take(2).collect::<Vec<_>>().join(" ".as_ref());
    let cause = match npm.status() {
        Ok(status) if status.success() => return Ok(()),
        Ok(_) => format!("`npm {}` failed", words.display()),
        Err(cause) => format!("npm does not run: {cause}"),
    };
    Err(io::Error::other(format!("{cause}. {NEEDS}")))
}
