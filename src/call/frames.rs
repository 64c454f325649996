//! Walks a page's visible frames, deciding each on its own origin.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::{BoxFuture, join_all};
use serde::de::DeserializeOwned;

use super::{Call, Page, Result};
use crate::model::tab::Frame;
use crate::policy::{Authorized, Reading};
use crate::wire::command::Unavailable;
use crate::wire::page::{Content, Found, Inquiry, Layout, Resolved, Slot};

/// A frame's reply, and its children's.
pub struct Visited<R> {
    pub view: Authorized<Reading>,
    pub reply: R,
    /// One for each visible slot, in order; `None` where the frame in it is withheld.
    pub children: Vec<Option<Visited<R>>>,
}

/// A reply that says where the frame stands.
pub trait Placed: DeserializeOwned + Send + Sync + 'static {
    fn layout(&self) -> &Layout;
}

type Ask<'a> = &'a (dyn Fn(&Reading) -> Inquiry + Sync);

/// Frames beyond this many are withheld.
const MAX_FRAMES: usize = 64;

impl Call<'_> {
    pub async fn inquire<R: DeserializeOwned>(
        &self,
        view: &Authorized<Reading>,
        inquiry: Inquiry,
    ) -> Result<R> {
        if view.frame.info.failed {
            return Err(Unavailable::ErrorPage.into());
        }
        Ok(self.link(view.tab.run())?.inquire(view, inquiry, self.deadline).await?)
    }

    /// Asks the top frame, then every frame that a person could see and the policy lets be read.
    pub async fn survey<R: Placed>(&self, page: &Page, ask: Ask<'_>) -> Result<Visited<R>> {
        let view = self.view(page).await?;
        self.visit(page, view, ask, &AtomicUsize::new(1)).await
    }

    fn visit<'a, R: Placed>(
        &'a self,
        page: &'a Page,
        view: Authorized<Reading>,
        ask: Ask<'a>,
        entered: &'a AtomicUsize,
    ) -> BoxFuture<'a, Result<Visited<R>>> {
        Box::pin(async move {
            let reply: R = self.inquire(&view, ask(&view)).await?;
            let slots = &reply.layout().slots;
            let inner = page.frames.iter().filter(|f| f.parent == Some(view.frame.info.frame));

            let mut visits = Vec::new();
            for info in inner.filter(|info| may_be_visible(&info.url, slots)) {
                if let Some(frame) = Frame::new(info, Some(&view.frame), &page.frames)
                    && entered.load(Ordering::Relaxed) < MAX_FRAMES
                    && let Some(view) =
                        self.probe(&self.in_tab(&page.tab), |scope| scope.read(&page.tab, &frame))?
                {
                    entered.fetch_add(1, Ordering::Relaxed);
                    visits.push(self.visit::<R>(page, view, ask, entered));
                }
            }
            // A child that cannot answer costs its own content, not the page's.
            let mut answered: Vec<Visited<R>> =
                join_all(visits).await.into_iter().flatten().collect();

            let children = slots.iter().filter(|slot| slot.visible).map(|slot| {
                let index = answered.iter().position(|child| {
                    let place = child.reply.layout().place;
                    fills(slot, place, &child.view.frame.info.url, reply.layout())
                })?;
                Some(answered.remove(index))
            });
            let children: Vec<Option<Visited<R>>> = children.collect();
            children.iter().flatten().try_for_each(|child| self.note_read(&child.view))?;
            Ok(Visited { view, reply, children })
        })
    }
}

impl<R> Visited<R> {
    /// Every frame that answered, parents first, and the number withheld.
    pub fn flatten(self) -> (Vec<(Authorized<Reading>, R)>, u32) {
        let (mut frames, mut withheld) = (Vec::new(), 0);
        let mut stack = vec![Some(self)];
        while let Some(next) = stack.pop() {
            match next {
                Some(Self { view, reply, children }) => {
                    frames.push((view, reply));
                    stack.extend(children.into_iter().rev());
                }
                None => withheld += 1,
            }
        }
        (frames, withheld)
    }
}

/// Spares an injection into a frame that is plainly a hidden one.
fn may_be_visible(url: &str, slots: &[Slot]) -> bool {
    let asks_for_it = |slot: &Slot| slot.src == url;
    slots.iter().any(|slot| slot.visible && asks_for_it(slot))
        || slots.iter().any(|slot| slot.visible) && !slots.iter().any(asks_for_it)
}

/// Whether a frame is the one in this slot. Inside a shadow tree neither has a place, so they
/// are paired only where no hidden frame could be taken for the visible one.
fn fills(slot: &Slot, place: Option<u32>, url: &str, parent: &Layout) -> bool {
    if slot.place.is_some() || place.is_some() {
        return slot.place == place;
    }
    let mut hidden_rivals =
        parent.slots.iter().filter(|other| other.place.is_none() && !other.visible);
    match slot.src == url {
        true => !hidden_rivals.any(|other| other.src == url),
        false => parent.unplaced == 1,
    }
}

impl Placed for Layout {
    fn layout(&self) -> &Layout {
        self
    }
}

impl Placed for Content {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl Placed for Found {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl Placed for Resolved {
    fn layout(&self) -> &Layout {
        &self.layout
    }
}
