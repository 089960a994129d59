//! The exact odds of a draw without replacement.

use assize_client::dev;

/// A ring whose members weigh alike, among others who do.
#[derive(Copy, Clone, Debug)]
pub struct Pool {
    pub ring: usize,
    pub others: usize,
    /// Of one member, where each of the others weighs 1.
    pub weight: f64,
}

impl Pool {
    /// The dev chain's pool, with equal weights.
    pub fn with_ring(ring: usize) -> Self {
        Self { ring, others: dev::ARBITRATORS - ring, weight: 1.0 }
    }

    /// The ring's share of the weight.
    pub fn share(&self) -> f64 {
        let ring = self.ring as f64 * self.weight;
        ring / (ring + self.others as f64)
    }

    /// What is left once `seats` are drawn, `held` of them by the ring.
    fn after(self, seats: usize, held: usize) -> Self {
        Self {
            ring: self.ring.saturating_sub(held),
            others: self.others.saturating_sub(seats - held),
            ..self
        }
    }

    /// The chance that the ring holds none of `seats`, one, and so on.
    pub fn chances(self, seats: usize) -> Vec<f64> {
        (0..seats).fold(vec![1.0], |before, drawn| {
            let mut after = vec![0.0; drawn + 2];
            for (held, chance) in before.into_iter().enumerate() {
                let share = self.after(drawn, held).share();
                after[held] += chance * (1.0 - share);
                after[held + 1] += chance * share;
            }
            after
        })
    }

    pub fn majority(self, seats: usize) -> f64 {
        self.chances(seats)[seats / 2 + 1..].iter().sum()
    }

    /// The chance that the ring's ballot decides a panel of three, if each other arbitrator is `absent`
    /// that often. With `lower_wins`, it also decides when it is one of only two.
    pub fn deciding(self, absent: f64, lower_wins: bool) -> f64 {
        let verdict = |ring: usize, honest: usize| match (ring, honest) {
            (2.., _) => Some(1.0),
            (_, 2..) => Some(0.0),
            (1, 1) if lower_wins => Some(1.0),
            _ => None,
        };
        let redrawn = |ring: usize, honest: usize| -> f64 {
            let votes = self.after(3, ring).turnouts(3 - ring - honest, absent);
            votes
                .map(|(more, others, chance)| chance * verdict(ring + more, honest + others).unwrap_or(0.0))
                .sum()
        };
        let votes = self.turnouts(3, absent);
        votes
            .map(|(ring, honest, chance)| {
                chance * verdict(ring, honest).unwrap_or_else(|| redrawn(ring, honest))
            })
            .sum()
    }

    /// Each number of the ring's votes and of others' that `seats` can give, with its chance.
    fn turnouts(self, seats: usize, absent: f64) -> impl Iterator<Item = (usize, usize, f64)> {
        self.chances(seats).into_iter().enumerate().flat_map(move |(ring, chance)| {
            let others = seats - ring;
            (0..1u32 << others).map(move |voters| {
                let present = voters.count_ones() as i32;
                let turnout = (1.0 - absent).powi(present) * absent.powi(others as i32 - present);
                (ring, present as usize, chance * turnout)
            })
        })
    }
}

#[test]
fn a_tenth_of_five_hundred_holds_a_majority_more_often_than_the_protocol_says() {
    // AJP §9.3 gives this formula, and says that it comes to under 1%.
    let by_formula = (1_225.0 * 450.0 + 19_600.0) / 20_708_500.0;
    let pool = Pool { ring: 50, others: 450, weight: 1.0 };
    assert!((pool.majority(3) - by_formula).abs() < 1e-12 && by_formula > 0.027);
    assert!((pool.deciding(0.0, true) - by_formula).abs() < 1e-12);
}
