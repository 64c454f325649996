//! Keyed fingerprints: a polynomial hash modulo 2⁶¹ − 1, evaluated at a random point per process.
//! Without that point no page can make two texts collide, and any window's hash costs one step.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};

pub type Fingerprint = u64;
pub type FingerprintSet = HashSet<Fingerprint, BuildHasherDefault<FingerprintHasher>>;

/// The lengths at which text is fingerprinted. A search tries each of them at every position.
pub const LENGTHS: [usize; 9] = [6, 8, 10, 12, 16, 20, 24, 32, LONGEST];
pub const LONGEST: usize = 48;

pub struct Key {
    random: RandomState,
    point: u64,
    powers: Vec<u64>,
}

impl Key {
    pub fn random() -> Self {
        let random = RandomState::new();
        let point = 2 + random.hash_one(0) % (PRIME - 2);
        let powers = std::iter::successors(Some(1), |&power| Some(multiply(power, point)));
        Self { random, point, powers: powers.take(LONGEST + 1).collect() }
    }

    /// The fingerprint of a text exactly as it is spelt.
    pub fn exact(&self, text: &str) -> Fingerprint {
        self.random.hash_one(text)
    }

    /// The hash of a prefix that is one symbol longer.
    #[inline]
    pub fn extend(&self, prefix: u64, symbol: char) -> u64 {
        reduce(multiply(prefix, self.point) + u64::from(symbol))
    }

    /// The fingerprint of the `length` symbols between two prefixes.
    #[inline]
    pub fn window(&self, before: u64, through: u64, length: usize) -> Option<Fingerprint> {
        Some(reduce(through + PRIME - multiply(before, *self.powers.get(length)?)))
    }
}

/// Fingerprints are random already, and need only be spread over all 64 bits.
#[derive(Default)]
pub struct FingerprintHasher(u64);

impl Hasher for FingerprintHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}

const PRIME: u64 = (1 << 61) - 1;

#[inline]
fn multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a).wrapping_mul(u128::from(b));
    reduce((product as u64 & PRIME).wrapping_add((product >> 61) as u64))
}

/// For a value under twice the prime.
#[inline]
fn reduce(value: u64) -> u64 {
    value.min(value.wrapping_sub(PRIME))
}
