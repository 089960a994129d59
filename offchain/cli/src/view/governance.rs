//! The council, its motions and the rules.

use super::Name;
use assize_client::{
    AccountId, DAY, HOUR, MINUTE, Moment, Motion, Passage, Result, RuntimeCall, SECOND, State, Tokens,
    genesis::keys_in_hex,
    runtime::{
        disputes::{self, Rules},
        governance::Call,
        settings::{Setting, settings},
    },
    words::list,
};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct GovernanceView {
    council: Vec<AccountId>,
    registrars: Vec<AccountId>,
    validators: Vec<String>,
}

impl GovernanceView {
    pub async fn read(state: &State) -> Result<Self> {
        let (council, registrars, validators) =
            futures::try_join!(state.council(), state.registrars(), state.validators())?;
        Ok(Self { council, registrars, validators: validators.iter().map(keys_in_hex).collect() })
    }
}

impl Display for GovernanceView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "Council     {}", names(&self.council))?;
        writeln!(f, "Registrars  {}", names(&self.registrars))?;
        self.validators.iter().try_for_each(|keys| writeln!(f, "Validator   {keys}"))
    }
}

#[derive(Serialize)]
pub struct RulesView(pub Rules);

impl Display for RulesView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        written(self.0).iter().try_for_each(|(rule, value)| writeln!(f, "{rule:30}{value}"))
    }
}

#[derive(Serialize)]
pub struct PassageView(pub Passage);

impl Display for PassageView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Passage::Enacted => write!(f, "Enacted."),
            Passage::Rejected => write!(f, "Rejected."),
            Passage::Pending { motion, ayes, needed } => write!(
                f,
                "Motion {motion} has {ayes} of the {needed} votes that it needs. Other members vote with \
                 `assize admin approve {motion}`, or by giving the same command."
            ),
        }
    }
}

#[derive(Serialize)]
pub struct MotionList(Vec<MotionView>);

#[derive(Serialize)]
struct MotionView {
    motion: u32,
    effect: String,
    ayes: Vec<AccountId>,
    nays: Vec<AccountId>,
    needed: u32,
}

impl MotionList {
    pub fn of(motions: Vec<Motion>, rules: Rules) -> Self {
        let view = |Motion { number, call, ayes, nays, needed, .. }| MotionView {
            motion: number,
            effect: effect(&call, rules),
            ayes,
            nays,
            needed,
        };
        Self(motions.into_iter().map(view).collect())
    }
}

impl Display for MotionList {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return write!(f, "Nothing is before the council.");
        }
        self.0.iter().try_for_each(|MotionView { motion, effect, ayes, nays, needed }| {
            writeln!(f, "Motion {motion}: {effect}")?;
            writeln!(f, "  For: {}. Against: {}. It needs {needed}.", names(ayes), names(nays))
        })
    }
}

/// Any call that has no words here is shown whole, so that nobody votes on a summary.
fn effect(call: &RuntimeCall, now: Rules) -> String {
    let verb = |is_in: &bool| if *is_in { "add" } else { "remove" };
    match call {
        RuntimeCall::Governance(Call::enact { motion }) => effect(motion, now),
        RuntimeCall::Governance(Call::set_council { members }) => {
            format!("seat a council of {}", names(members))
        }
        RuntimeCall::Governance(Call::set_registrar { who, is_registrar }) => {
            format!("{} the registrar {}", verb(is_registrar), Name(who))
        }
        RuntimeCall::Governance(Call::change_validator { leaving, joining }) => {
            let change = |(keys, is_in): (&Option<_>, _)| {
                Some(format!("{} the validator {}", verb(&is_in), keys_in_hex(keys.as_ref()?)))
            };
            list([(leaving, false), (joining, true)].into_iter().filter_map(change))
        }
        RuntimeCall::Governance(Call::set_rules { rules }) => {
            let changes = written(now).into_iter().zip(written(**rules)).filter(|(old, new)| old != new);
            let changes: Vec<_> =
                changes.map(|((rule, old), (_, new))| format!("{rule} from {old} to {new}")).collect();
            if changes.is_empty() {
                "leave the rules as they are".into()
            } else {
                format!("change {}", list(changes))
            }
        }
        RuntimeCall::Disputes(disputes::Call::appoint_adjudicator { adjudicator }) => {
            format!("appoint {} as adjudicator", Name(adjudicator))
        }
        other => format!("{other:?}"),
    }
}

fn names(accounts: &[AccountId]) -> String {
    if accounts.is_empty() { "nobody".into() } else { list(accounts.iter().map(Name)) }
}

/// Each rule, as `admin set-rules` takes it.
fn written(mut rules: Rules) -> Vec<(&'static str, String)> {
    let write = |setting| match setting {
        Setting::Money(amount) => Tokens(*amount).to_string(),
        Setting::Time(time) => length(*time),
        Setting::Small(number) => number.to_string(),
        Setting::Large(number) => number.to_string(),
    };
    settings(&mut rules).into_iter().map(|(rule, setting)| (rule, write(setting))).collect()
}

fn length(time: Moment) -> String {
    let units = [(DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (SECOND, "s")];
    let (unit, symbol) = units.into_iter().find(|(unit, _)| time.is_multiple_of(*unit)).unwrap_or((1, "ms"));
    format!("{}{symbol}", time / unit)
}
