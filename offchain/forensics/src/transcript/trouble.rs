//! Whether a conversation shows that it failed. The weights cannot say: they know only failed runs.

use super::{
    conversation::{Conversation, Effect},
    cues::Cue,
};
use crate::patterns::LOOP_LENGTH;

/// The wording of each sign of failure that it shows.
pub fn signs(conversation: &Conversation) -> Vec<&'static str> {
    let Conversation { steps, last_prompt, .. } = conversation;
    let last_effect = steps.iter().rev().find_map(|step| step.effect);
    // A loop is past once a new step has followed it, other than the closing words.
    let mut last_steps = steps.iter().rev().take(2);
    let signs = [
        (last_effect == Some(Effect::Failed), "its last call failed"),
        (conversation.answer().cues.has(Cue::GivingUp), "it ends by admitting a failure"),
        (last_steps.any(|step| conversation.occurrences(step) >= LOOP_LENGTH), "it ends in a loop"),
        (steps.iter().any(|step| step.cues.has(Cue::MadeUpData)), "it speaks of made-up data"),
        (last_prompt.is_some_and(|cues| cues.has(Cue::Complaint)), "the user's last message is a complaint"),
    ];
    signs.into_iter().filter(|(shows, _)| *shows).map(|(_, wording)| wording).collect()
}
