//! Finds every rule's cues in one pass.
//!
//! A table of the cues' first three bytes rules out most places. An Aho-Corasick automaton takes
//! longer here, because each of its steps waits for the one before.

use super::rule::{Rule, Start};

/// A cue's key is the hash of its first three bytes, or its first two if it is shorter.
const KEYS: usize = 2 << 16;

pub struct Cues {
    /// For each key, an index into `groups`. The first group is empty.
    slots: Box<[u16; KEYS]>,
    groups: Vec<Vec<Cue>>,
}

#[derive(Clone)]
struct Cue {
    rule: usize,
    text: String,
    ignores_case: bool,
}

impl Cues {
    pub fn new<'a>(rules: impl Iterator<Item = &'a Rule>) -> Self {
        let (mut slots, mut groups) = (Box::new([0; KEYS]), vec![Vec::new()]);
        for (index, rule) in rules.enumerate() {
            for text in rule.spelled_cues() {
                let cue = Cue { rule: index, text, ignores_case: rule.start == Start::Keyword };
                for key in cue.keys() {
                    let Some(slot) = slots.get_mut(key) else { continue };
                    if *slot == 0 {
                        *slot = u16::try_from(groups.len()).unwrap_or(u16::MAX);
                        groups.push(Vec::new());
                    }
                    groups
                        .get_mut(usize::from(*slot))
                        .into_iter()
                        .for_each(|g| g.push(cue.clone()));
                }
            }
        }
        Self { slots, groups }
    }

    /// Calls `found` with the start, the end and the rule's index, in the order of the text. Of a
    /// rule's cues at one place it takes the first, as the rule's expression would.
    pub fn find(&self, text: &str, found: &mut dyn FnMut(usize, usize, usize)) {
        let bytes = text.as_bytes();
        let slot = |key: usize| self.slots.get(key).copied().unwrap_or(0);
        let is_candidate = |three: &[u8]| match *three {
            [a, b, c] => slot(hash([a, b, c])) | slot(pair(a, b)) != 0,
            _ => false,
        };
        let mut look = |at: usize| {
            let [a, b, c] = [0, 1, 2].map(|ahead| bytes.get(at + ahead).copied().unwrap_or(0));
            let group = |key| self.groups.get(usize::from(slot(key))).into_iter().flatten();
            let mut last = None;
            for cue in group(hash([a, b, c])).chain(group(pair(a, b))) {
                let end = at + cue.text.len();
                if last != Some(cue.rule) && bytes.get(at..end).is_some_and(|own| cue.is(own)) {
                    last = Some(cue.rule);
                    found(at, end, cue.rule);
                }
            }
        };
        let mut from = 0;
        while let Some(skipped) =
            bytes.get(from..).and_then(|b| b.windows(3).position(is_candidate))
        {
            look(from + skipped);
            from += skipped + 1;
        }
        (bytes.len().saturating_sub(2)..bytes.len()).for_each(look);
    }
}

impl Cue {
    fn keys(&self) -> Vec<usize> {
        let [first, second, third] = [0, 1, 2].map(|at| match self.text.as_bytes().get(at) {
            Some(b) if self.ignores_case => vec![b.to_ascii_lowercase(), b.to_ascii_uppercase()],
            Some(b) => vec![*b],
            None => (0..=u8::MAX).collect(),
        });
        let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (*a, *b)));
        match self.text.len() {
            ..3 => pairs.map(|(a, b)| pair(a, b)).collect(),
            _ => pairs.flat_map(|(a, b)| third.iter().map(move |c| hash([a, b, *c]))).collect(),
        }
    }

    fn is(&self, bytes: &[u8]) -> bool {
        let own = self.text.as_bytes();
        own.last().zip(bytes.last()).is_some_and(|(a, b)| a | 0x20 == b | 0x20)
            && if self.ignores_case { own.eq_ignore_ascii_case(bytes) } else { own == bytes }
    }
}

fn hash([a, b, c]: [u8; 3]) -> usize {
    (u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 16) as usize
}

fn pair(a: u8, b: u8) -> usize {
    KEYS / 2 + usize::from(u16::from_le_bytes([a, b]))
}
