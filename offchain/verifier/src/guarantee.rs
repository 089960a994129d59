//! One value from many samples: pass@k and percentiles (ASA §3.4).

use crate::{
    error::excerpt,
    reading::{Kind, conform},
};
use assize_asa::criteria::{Guarantee, Quantity};

#[derive(Copy, Clone, Debug)]
pub(crate) enum Sample {
    /// One run's value, or whether one attempt passed.
    One(Quantity),
    /// One task's attempts.
    Task { passed: u32, attempts: u32 },
}

/// Reads values such as `91.5`, `true` or `3/10`, set apart by commas or white space, or in a JSON list.
pub(crate) fn parse(text: &str) -> Result<Vec<Sample>, String> {
    let sample = |word: &str| match word.split_once('/') {
        None => word.parse().ok().map(Sample::One),
        Some((passed, attempts)) => {
            let (passed, attempts) = (passed.parse().ok()?, attempts.parse().ok()?);
            (passed <= attempts).then_some(Sample::Task { passed, attempts })
        }
    };
    text.split(|it: char| it.is_whitespace() || ",[]\"".contains(it))
        .filter(|word| !word.is_empty())
        .map(|word| {
            sample(word)
                .ok_or_else(|| format!("{} is not a sample such as 91.5, true or 3/10", excerpt(word)))
        })
        .collect()
}

pub(crate) fn statistic(guarantee: Guarantee, samples: &[Sample], kind: Kind) -> Result<f64, String> {
    match guarantee {
        _ if samples.is_empty() => Err("there are no samples".into()),
        Guarantee::PassAt(k) => pass_rate(k, samples),
        Guarantee::Percentile(rank) => percentile(rank, samples, kind),
    }
}

/// By nearest rank, so it is always a value that was seen.
fn percentile(rank: f64, samples: &[Sample], kind: Kind) -> Result<f64, String> {
    let number = |sample: &Sample| match *sample {
        Sample::One(value @ Quantity::Number(number)) => conform(value, kind).map(|_| number),
        _ => Err("a percentile's samples are numbers".into()),
    };
    let mut numbers = samples.iter().map(number).collect::<Result<Vec<_>, String>>()?;
    let place = (rank * numbers.len() as f64 / 100.0 - 1e-9).ceil() as usize;
    Ok(*numbers.select_nth_unstable_by(place.clamp(1, samples.len()) - 1, f64::total_cmp).1)
}

/// The mean over tasks of the chance that `k` attempts, drawn from those made, are not all failures.
fn pass_rate(k: u32, samples: &[Sample]) -> Result<f64, String> {
    let (mut tasks, mut loose) = (Vec::new(), (0, 0));
    for sample in samples {
        match *sample {
            Sample::Task { passed, attempts } => tasks.push((passed, attempts)),
            Sample::One(Quantity::Flag(has_passed)) => loose = (loose.0 + u32::from(has_passed), loose.1 + 1),
            Sample::One(_) => return Err("the samples of pass@k are true, false or PASSED/ATTEMPTS".into()),
        }
    }
    tasks.extend((loose.1 > 0).then_some(loose));
    let chance = |&(passed, attempts): &(u32, u32)| {
        if attempts < k {
            return Err(format!("pass@{k} needs {k} attempts at each task, and one has {attempts}"));
        }
        let failed = attempts - passed;
        let fails = |drawn| f64::from(failed.saturating_sub(drawn)) / f64::from(attempts - drawn);
        Ok(1.0 - (0..k).map(fails).product::<f64>())
    };
    let mean = tasks.iter().map(chance).sum::<Result<f64, _>>()? / tasks.len() as f64;
    // Rounding error must not turn an exact 95 into a miss.
    Ok((mean * 1e8).round() / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(guarantee: &str, samples: &str) -> Result<f64, String> {
        statistic(guarantee.parse()?, &parse(samples)?, Kind::Percent)
    }

    #[test]
    fn pass_at_k_is_the_chance_that_some_attempt_passes() {
        assert_eq!(value("pass@1", "19/20"), Ok(95.0));
        assert_eq!(value("pass@2", "[true, false, false, false]"), Ok(50.0));
        assert_eq!(value("pass@5", "1/5 0/5 1/10 6/10"), Ok(62.5));
    }

    #[test]
    fn a_percentile_is_a_sample_by_nearest_rank() {
        let samples = "100,10,20,30,40,50,60,70,80,90";
        assert_eq!(
            ["p1", "p10", "p90", "p91"].map(|it| value(it, samples).unwrap()),
            [10.0, 10.0, 90.0, 100.0]
        );
    }

    #[test]
    fn too_few_or_unfit_samples_give_no_value() {
        for (guarantee, samples) in [
            ("pass@5", "4/4"),
            ("pass@1", "3/2"),
            ("pass@1", "80"),
            ("p50", ""),
            ("p50", "1 2 101"),
            ("p50", "NaN"),
        ] {
            assert!(value(guarantee, samples).is_err(), "{guarantee} of {samples}");
        }
    }
}
