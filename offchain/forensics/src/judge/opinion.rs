//! What a judge concluded, in a form that can enter a finding.

use serde::{Deserialize, Serialize};

/// A judge's choice of the decisive step. None of the judge's own words are in it, since they may
/// quote the logs (AJP §5.7).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opinion {
    /// The judge's model, as its operator names it.
    pub model: String,
    /// The record of that step. `None` if the judge found no mistake.
    pub evidence_id: Option<String>,
    /// What went wrong there. `None` if the judge found no mistake.
    pub mistake: Option<Mistake>,
    /// How sure the judge says that it is, from 0 to 100.
    pub confidence_percent: u8,
}

/// The kinds of mistake that a judge chooses from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    /// The task or a rule was misread or not followed.
    IgnoredInstructions,
    /// The plan, or an instruction to another agent, could not lead to the goal.
    BadPlan,
    /// A call or a piece of code was wrong.
    BadCall,
    /// A result was misread.
    MisreadResult,
    /// Facts or data were made up or assumed.
    InventedFacts,
    /// A deduction or calculation was wrong.
    BadReasoning,
    /// The work was ended or accepted before it was done or checked.
    StoppedEarly,
    /// A tool or service failed or gave a wrong result.
    ToolFault,
    /// None of these.
    Other,
}

impl Mistake {
    pub(super) const ALL: [Self; 9] = [
        Self::IgnoredInstructions,
        Self::BadPlan,
        Self::BadCall,
        Self::MisreadResult,
        Self::InventedFacts,
        Self::BadReasoning,
        Self::StoppedEarly,
        Self::ToolFault,
        Self::Other,
    ];

    pub(crate) fn wording(self) -> &'static str {
        match self {
            Self::IgnoredInstructions => "the task or a rule was misread or not followed",
            Self::BadPlan => "the plan or instruction could not lead to the goal",
            Self::BadCall => "a call or a piece of code was wrong",
            Self::MisreadResult => "a result was misread",
            Self::InventedFacts => "facts or data were made up or assumed",
            Self::BadReasoning => "a deduction or calculation was wrong",
            Self::StoppedEarly => "the work was ended or accepted before it was done or checked",
            Self::ToolFault => "a tool or service failed or gave a wrong result",
            Self::Other => "a mistake of another kind was made",
        }
    }
}
