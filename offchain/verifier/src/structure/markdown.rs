//! What a Markdown document is made of. Whatever is inside a code block is only text.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;

#[derive(Default)]
pub(crate) struct Outline {
    /// The titles that have something under them.
    sections: HashSet<String>,
    pub headings: usize,
    pub links: usize,
    pub code_blocks: usize,
    pub items: usize,
    pub rows: usize,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut addresses) = (Self::default(), HashSet::new());
        let mut title: Option<String> = None;
        // The headings above this point that have nothing under them yet.
        let mut waiting: Vec<(HeadingLevel, String)> = Vec::new();
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match (event, &mut title) {
                (Event::Start(Tag::Heading { .. }), _) => title = Some(String::new()),
                (Event::End(TagEnd::Heading(level)), _) => {
                    outline.headings += 1;
                    waiting.retain(|it| it.0 < level);
                    waiting.push((level, key(&title.take().unwrap_or_default())));
                }
                (Event::Text(words) | Event::Code(words), Some(title)) => title.push_str(&words),
                (Event::Text(words) | Event::Code(words), None) if !words.trim().is_empty() => {
                    outline.sections.extend(waiting.drain(..).map(|it| it.1));
                }
                (Event::Start(Tag::Link { dest_url, .. }), _) if dest_url.contains("://") => {
                    addresses.insert(dest_url.split('#').next().unwrap_or_default().to_owned());
                }
                (Event::Start(Tag::CodeBlock(_)), _) => outline.code_blocks += 1,
                (Event::Start(Tag::Item), _) => outline.items += 1,
                (Event::Start(Tag::TableRow), _) => outline.rows += 1,
                _ => {}
            }
        }
        Self { links: addresses.len(), ..outline }
    }

    pub fn has_section(&self, title: &str) -> bool {
        self.sections.contains(&key(title))
    }
}

/// A title less its letter case, its spacing, a closing colon, and numbering such as `2.1` or `3)`.
fn key(title: &str) -> String {
    let title = title.trim_start_matches(['#', ' ']).trim_end_matches([':', ' ']).to_lowercase();
    let words: Vec<_> = title.split_whitespace().collect();
    let is_numbering = |word: &str| {
        word.chars().all(|it| it.is_ascii_digit() || ".)".contains(it))
            && (word.len() < 3 || word.contains(['.', ')']))
    };
    words[usize::from(words.len() > 1 && is_numbering(words[0]))..].join(" ")
}
