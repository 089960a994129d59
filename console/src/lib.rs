//! The web console, built and embedded.

/// One of the console's files, such as `index.html` or `assets/x.js`.
pub fn file(_path: &str) -> Option<&'static [u8]> {
    None
}
