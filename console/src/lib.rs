//! The web console, built and embedded. Only a release build has its files: see `build.rs`.

use include_dir::{Dir, File, include_dir};

static SITE: Dir = include_dir!("$OUT_DIR/site");

/// One of the console's files, such as `index.html` or `assets/x.js`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    SITE.get_file(path).map(File::contents)
}
