//! How often a page that is being waited for is looked at.

use std::time::Duration;

/// The pause before looking again at a page that is changing.
pub const POLL: Duration = Duration::from_millis(50);

/// A change that the top frame does not report, in a child frame or in style alone, is noticed this
/// late at most.
pub const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// The share of a wait for which its looks may keep the page busy.
const BUSY_SHARE: f64 = 0.15;

/// The least pause before the next look. The looks that a wait can still afford are spread evenly
/// over the time that is `left`, and there is always a last one at its end.
pub fn pause(timeout: Duration, left: Duration, spent: Duration, last_look: Duration) -> Duration {
    let spare = timeout.mul_f64(BUSY_SHARE).saturating_sub(spent);
    let looks = spare.as_micros() / last_look.as_micros().max(1);
    left / u32::try_from(looks).unwrap_or(u32::MAX).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moments at which a wait of 10 s looks at a page that never stops changing.
    fn looks(cost: Duration) -> Vec<Duration> {
        let (timeout, mut now, mut looks) = (Duration::from_secs(10), Duration::ZERO, Vec::new());
        while now <= timeout {
            looks.push(now);
            now += cost;
            let (left, spent) = (timeout.saturating_sub(now), cost * looks.len() as u32);
            now += pause(timeout, left, spent, cost).max(POLL.min(left));
        }
        looks
    }

    #[test]
    fn a_wait_keeps_a_page_busy_for_under_a_fifth_of_its_time() {
        for cost in [1, 5, 20, 100, 400, 900].map(Duration::from_millis) {
            let looks = looks(cost);
            assert!(cost * (looks.len() as u32) < Duration::from_secs(2), "{cost:?}");
            assert!(*looks.last().unwrap() + cost + POLL >= Duration::from_secs(10), "{cost:?}");
        }
    }

    #[test]
    fn a_small_page_is_looked_at_as_often_as_polling_allows() {
        let cost = Duration::from_millis(3);
        assert_eq!(looks(cost)[1], cost + POLL);
    }
}
