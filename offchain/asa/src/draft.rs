//! A template as a whole document, with every usual term spelled out so that it can be negotiated.

use crate::{Template, json::Points};
use assize_primitives::{Bargaining, Release, SYMBOL, Selection, TimeoutAction};
use serde_json::{Value, json};

/// It rises with any change to a template (ASA §12.3).
const VERSION: &str = "1.0.0";

impl Template {
    /// An agreement that lacks only its parties and its price.
    pub fn draft(&self) -> Value {
        let usual = Release::default();
        let tiers = usual.tiers().iter().map(
            |tier| json!({"composite_score_gte": Points(tier.from), "release_percent": Points(tier.percent)}),
        );
        json!({
            "asa_version": "1.0.0",
            "template": {"name": self.service, "version": VERSION},
            "service": {"type": self.service, "description": self.description, "deliverable_format": self.format},
            "quality_criteria": self.criteria,
            "verification": {
                "strategy": "optimistic",
                "depth": self.depth,
                "challenge_window_seconds": 7200,
                "evaluator_timeout_seconds": 600,
                "evaluator_selection": Selection::default(),
                "evaluator_count": 1,
                "evaluator_fee": "1",
            },
            "escrow": {
                "enabled": true,
                "payment": {
                    "amount": "0",
                    "currency": SYMBOL,
                    "graduated_release": {"mode": "tiered", "tiers": tiers.collect::<Vec<_>>()},
                },
                "dead_mans_switch": {
                    "client_timeout_seconds": 86400,
                    "provider_timeout_seconds": 86400,
                    "evaluator_timeout_seconds": 3600,
                    "timeout_action": TimeoutAction::default(),
                },
            },
            "dispute": {"protocol": "ajp", "auto_file_on": "verification_failure_below_threshold", "threshold": 60},
            "negotiation": Bargaining::default(),
        })
    }
}
