//! What a benchmark costs, and a formula that covers it.

use anyhow::Result;
use frame_benchmarking::{Analysis, BenchmarkParameter, BenchmarkResult, BenchmarkSelector};
use std::fmt;

/// How many values of each component are run.
const STEPS: u32 = 4;

/// A component, with its least and its greatest value.
pub type Component = (BenchmarkParameter, u32, u32);

#[derive(Copy, Clone, Default)]
pub struct Cost {
    pub picos: u64,
    pub proof: u64,
    pub reads: u64,
    pub writes: u64,
}

impl Cost {
    pub fn parts(self) -> [u64; 4] {
        [self.picos, self.proof, self.reads, self.writes]
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.parts().into_iter().zip(other.parts()).all(|(own, other)| own >= other)
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self::from(std::array::from_fn(|at| join(self.parts()[at], other.parts()[at])))
    }
}

impl From<[u64; 4]> for Cost {
    fn from([picos, proof, reads, writes]: [u64; 4]) -> Self {
        Self { picos, proof, reads, writes }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>5} reads {:>4} writes {:>8} bytes of proof", self.reads, self.writes, self.proof)?;
        if self.picos > 0 { write!(f, " {:>7} µs", self.picos / 1_000_000) } else { Ok(()) }
    }
}

/// A base, and what each unit of each component adds.
pub struct Formula {
    pub base: Cost,
    pub slopes: Vec<Cost>,
}

impl Formula {
    pub fn at(&self, values: &[(BenchmarkParameter, u32)]) -> Cost {
        self.slopes.iter().zip(values).fold(self.base, |sum, (&slope, &(_, value))| {
            sum.zip(slope, |sum, slope| sum + slope * u64::from(value))
        })
    }
}

/// One value of each component, and the cost there.
pub struct Point {
    pub values: Vec<(BenchmarkParameter, u32)>,
    pub cost: Cost,
}

pub struct Measured {
    pub name: String,
    pub components: Vec<Component>,
    /// The last has every component at its greatest.
    pub points: Vec<Point>,
    /// Each storage item, with the keys read and written at that last point.
    pub storage: Vec<(String, u32, u32)>,
}

impl Measured {
    pub fn most(&self) -> Cost {
        self.points.iter().fold(Cost::default(), |most, point| most.zip(point.cost, u64::max))
    }

    /// FRAME's median slopes, over the least base with which no point lies above the formula.
    pub fn fit(&self) -> Result<Formula> {
        let result = |Point { values, cost }: &Point| {
            Ok(BenchmarkResult {
                components: values.clone(),
                extrinsic_time: (cost.picos / 1_000).into(),
                proof_size: cost.proof.try_into()?,
                reads: cost.reads.try_into()?,
                writes: cost.writes.try_into()?,
                ..Default::default()
            })
        };
        let results = self.points.iter().map(result).collect::<Result<_>>()?;
        let mut slopes = vec![[0; 4]; self.components.len()];
        use BenchmarkSelector::*;
        for (part, selector) in [ExtrinsicTime, ProofSize, Reads, Writes].into_iter().enumerate() {
            for (slope, fitted) in slopes.iter_mut().zip(Analysis::median_slopes(&results, selector)?.slopes)
            {
                slope[part] = fitted.try_into()?;
            }
        }
        let sloped = Formula { base: Cost::default(), slopes: slopes.into_iter().map(Cost::from).collect() };
        let gaps =
            self.points.iter().map(|point| point.cost.zip(sloped.at(&point.values), u64::saturating_sub));
        Ok(Formula { base: gaps.fold(Cost::default(), |base, gap| base.zip(gap, u64::max)), ..sloped })
    }
}

/// Every component at its least, then each in steps with the others at their greatest.
pub fn steps(components: &[Component]) -> Vec<Vec<(BenchmarkParameter, u32)>> {
    let greatest = Vec::from_iter(components.iter().map(|&(name, _, high)| (name, high)));
    let mut steps = vec![Vec::from_iter(components.iter().map(|&(name, low, _)| (name, low)))];
    for (at, &(_, low, high)) in components.iter().enumerate() {
        steps.extend((0..STEPS - 1).map(|step| {
            let mut values = greatest.clone();
            values[at].1 = low + (high - low) * step / (STEPS - 1);
            values
        }));
    }
    steps.push(greatest);
    steps.dedup();
    steps
}
