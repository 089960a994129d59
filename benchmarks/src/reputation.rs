//! Ratings of an agreement, whose record is longer than a receipt's.

use crate::setup::*;
use assize_primitives::reputation::Scores;
use assize_runtime::{
    Reputation,
    reputation::{self, Phase},
};

stand_in!(reputation);

const SCORES: Scores = [80; 5];

fn ended() -> Interaction {
    let id = scored(terms(), 80);
    pass(2 * HOUR);
    Interaction::Agreement(id)
}

fn pledge_of(rater: &AccountId, interaction: Interaction) -> Pledge {
    pledge(Occasion::Rating(interaction), rater, SCORES)
}

/// Both parties have committed.
fn committed() -> Interaction {
    let interaction = ended();
    for rater in [client(), provider()] {
        Reputation::commit(by(&rater), interaction, pledge_of(&rater, interaction)).unwrap();
    }
    interaction
}

fn phase(interaction: Interaction) -> Option<Phase> {
    reputation::Pairs::<Runtime>::get(interaction).map(|pair| pair.phase)
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// The first, which pays the deposit.
    #[benchmark]
    fn commit() {
        let (rater, interaction) = (client(), ended());
        #[extrinsic_call]
        _(by(&rater), interaction, pledge_of(&rater, interaction));
        assert_eq!(phase(interaction), Some(Phase::Committing));
    }

    /// The last, which ends the phase.
    #[benchmark]
    fn reveal() {
        let (rater, interaction) = (client(), committed());
        Reputation::reveal(by(&provider()), interaction, SCORES, HASH).unwrap();
        #[extrinsic_call]
        _(by(&rater), interaction, SCORES, HASH);
        assert_eq!(phase(interaction), Some(Phase::Done));
    }

    /// The end of the reveals, which also clears both agendas.
    #[benchmark]
    fn on_phase_end() {
        let interaction = committed();
        wait(DAY);
        #[block]
        {
            fire(Timer::Rating(interaction));
        }
        assert_eq!(phase(interaction), Some(Phase::Done));
    }

    #[benchmark]
    fn on_deletion() {
        let interaction = committed();
        pass(DAY);
        wait(CLAIM_PERIOD);
        #[block]
        {
            fire(Timer::Rating(interaction));
        }
        assert_eq!(phase(interaction), None);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
