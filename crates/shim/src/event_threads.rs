//! The driver's thread that handles a fault, and those of its debugger, which inherit its name.

use std::ffi::c_int;
use std::time::{Duration, Instant};
use std::{fs, thread};

/// Each with its state, as /proc gives it.
fn all() -> impl Iterator<Item = (c_int, char)> {
    fs::read_dir("/proc/self/task").into_iter().flatten().flatten().filter_map(|thread| {
        let status = fs::read_to_string(thread.path().join("stat")).ok()?;
        let (id, rest) = status.split_once(" (cuda-EvtHandlr) ")?;
        Some((id.parse().ok()?, rest.chars().next()?))
    })
}

pub fn running() -> impl Iterator<Item = c_int> {
    all().filter(|&(_, state)| state == 'R').map(|(thread, _)| thread)
}

/// Waits until they have done nothing for some `time`, but not past a `limit`.
pub fn wait_until_idle(time: Duration, limit: Duration) {
    let (start, mut worked) = (Instant::now(), Instant::now());
    while worked.elapsed() < time && start.elapsed() < limit {
        thread::sleep(Duration::from_millis(5));
        if are_working() {
            worked = Instant::now();
        }
    }
}

fn are_working() -> bool {
    // The oldest is the driver's own. It waits for events in `poll`, and for the others in a futex.
    let place = |(thread, _)| fs::read_to_string(format!("/proc/self/task/{thread}/wchan")).ok();
    all().any(|(_, state)| state != 'S')
        || all().min().and_then(place).is_some_and(|it| it.contains("futex"))
}
