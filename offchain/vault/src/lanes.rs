//! Small writes side by side. Each waits for a disk's flush or a server's answer, and such waits overlap.

use std::{panic::resume_unwind, thread};

const LANES: usize = 8;

/// Does `write` for each job. A lane stops at its first failure, and all have ended when this returns.
pub fn try_each<Job: Sync, E: Send>(
    jobs: &[Job],
    write: impl Fn(&Job) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let run = &|lane: &[Job]| lane.iter().try_for_each(&write);
    thread::scope(|scope| {
        let lanes = jobs.chunks(jobs.len().div_ceil(LANES).max(1));
        let start = |lane| (lane, thread::Builder::new().spawn_scoped(scope, move || run(lane)));
        Vec::from_iter(lanes.map(start)).into_iter().try_for_each(|(lane, thread)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => run(lane),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{
        sync::{Condvar, Mutex},
        time::Duration,
    };

    #[test]
    fn each_job_is_done_once_and_a_failure_is_told() {
        for count in [0, 1, LANES + 1, 100] {
            let (jobs, done) = (Vec::from_iter(0..count), Mutex::new(Vec::new()));
            let write = |job: &usize| {
                done.lock().unwrap().push(*job);
                if job + 1 == count { Err(*job) } else { Ok(()) }
            };
            assert_eq!(try_each(&jobs, write).err(), count.checked_sub(1));
            let mut done = done.into_inner().unwrap();
            done.sort();
            assert_eq!(done, jobs);
        }
    }

    #[test]
    fn the_waits_overlap() {
        let (waiting, arrival) = (Mutex::new(0), Condvar::new());
        let wait_for_all = |(): &()| {
            let mut count = waiting.lock().unwrap();
            *count += 1;
            arrival.notify_all();
            let wait = arrival.wait_timeout_while(count, Duration::from_secs(30), |count| *count < LANES);
            if wait.unwrap().1.timed_out() { Err("it waited alone") } else { Ok(()) }
        };
        assert_eq!(try_each(&[(); LANES], wait_for_all), Ok(()));
    }
}
