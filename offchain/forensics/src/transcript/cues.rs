//! Phrases that show what a message is doing. They are English, and matched in any ASCII case.

use aho_corasick::AhoCorasick;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// Opens a block of code.
    Code,
    /// Reports how a program exited.
    Exit,
    /// Reports that there was nothing to run.
    NothingRun,
    Error,
    Assumption,
    MadeUpData,
    NewPlan,
    GivingUp,
    Complaint,
}

const ANYWHERE: usize = usize::MAX;

/// Each cue, how many bytes into a message it may start, and its phrases.
const PHRASES: [(Cue, usize, &str); 10] = [
    (Cue::Code, ANYWHERE, "```"),
    (Cue::Exit, 80, "exitcode|exit code|exit_code|exit status|exited with code|return code"),
    (Cue::NothingRun, 16, "no code"),
    (Cue::Error, ANYWHERE, "traceback (most recent call last)"),
    (Cue::Error, 200, "error:|exception:|command not found|permission denied|timed out"),
    (Cue::Assumption, ANYWHERE, "assum|guess|hypothetical|simulat|placeholder|for the sake of"),
    (
        Cue::MadeUpData,
        ANYWHERE,
        "simulated data|simulated result|hypothetical data|synthetic data|mock data|dummy data|\
         sample data|example data|fictional data|made-up|placeholder value|placeholder data",
    ),
    (
        Cue::NewPlan,
        80,
        "replan|re-plan|new plan|revised plan|stalled|different approach|another approach|\
         alternative approach",
    ),
    (
        Cue::GivingUp,
        ANYWHERE,
        "unable to|not able to|n't able to|n’t able to|could not|couldn't|couldn’t|failed to|give up|\
         giving up|cannot be determined|cannot complete|cannot determine",
    ),
    (
        Cue::Complaint,
        ANYWHERE,
        "is wrong|'s wrong|’s wrong|is incorrect|'s incorrect|’s incorrect|not what i asked|\
         did not work|didn't work|didn’t work|does not work|doesn't work|doesn’t work|still broken|\
         still fail",
    ),
];

/// The search for all phrases, and the cue and reach of each.
static SEARCH: LazyLock<(AhoCorasick, Vec<(Cue, usize)>)> = LazyLock::new(|| {
    let each = PHRASES.iter().flat_map(|(cue, reach, all)| all.split('|').map(|it| (it, (*cue, *reach))));
    let (phrases, meanings): (Vec<_>, _) = each.unzip();
    let search = AhoCorasick::builder().ascii_case_insensitive(true).build(phrases);
    (search.expect("the phrases are few and short"), meanings)
});

#[derive(Clone, Copy, Default)]
pub struct Cues(u16);

impl Cues {
    pub fn of(text: &str) -> Self {
        let (search, meanings) = &*SEARCH;
        let mut cues = Self::default();
        for found in search.find_overlapping_iter(text) {
            let (cue, reach) = meanings[found.pattern()];
            let (before, after) = (&text[..found.start()], &text[found.end()..]);
            // Backticks within a line only talk about code.
            let is_inline = || before.trim_end_matches(' ').bytes().next_back().is_some_and(|it| it != b'\n');
            if found.start() > reach || cue == Cue::Code && is_inline() {
                continue;
            }
            cues.add(cue);
            if cue == Cue::Exit && is_failure_status(after) {
                cues.add(Cue::Error);
            }
        }
        cues
    }

    fn add(&mut self, cue: Cue) {
        self.0 |= 1 << cue as u16;
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & 1 << cue as u16 != 0
    }
}

fn is_failure_status(text: &str) -> bool {
    text.trim_start_matches([' ', ':', '=', '"', '-']).starts_with(|first| ('1'..='9').contains(&first))
}
