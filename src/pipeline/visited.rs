//! The replies of a page's frames, as a tree.

use crate::authorize::{Authorized, Reading};

/// A frame's reply, and its children's.
pub struct Visited<R> {
    pub reading: Authorized<Reading>,
    pub reply: R,
    /// One for each visible frame element, in order.
    pub children: Vec<Child<R>>,
}

pub enum Child<R> {
    Read(Box<Visited<R>>),
    /// The policy or Chrome keeps the client out of it.
    Withheld,
    /// It did not answer, or there were too many frames. Its text may be anything.
    Unread,
}

impl<R> Visited<R> {
    /// Every frame that answered, parents first, and how many are missing.
    pub fn flatten(self) -> (Vec<(Authorized<Reading>, R)>, u32) {
        let (mut frames, mut missing) = (Vec::new(), 0);
        let mut stack = vec![Child::Read(self.into())];
        while let Some(next) = stack.pop() {
            match next {
                Child::Read(frame) => {
                    let Self { reading, reply, children } = *frame;
                    frames.push((reading, reply));
                    stack.extend(children.into_iter().rev());
                }
                Child::Withheld | Child::Unread => missing += 1,
            }
        }
        (frames, missing)
    }
}
