//! A page's controls, as `find_elements` gives them.

use crate::authorize::{Authorized, Reading};
use crate::error::Result;
use crate::pipeline::call::Call;
use crate::pipeline::locate::Page;
use crate::pipeline::search::has_words;
use crate::pipeline::show::searchable;
use crate::sanitize::Output;
use crate::wire::page::{self, ElementInfo, Inquiry};

pub struct Found {
    elements: Vec<(Authorized<Reading>, ElementInfo)>,
    truncated: bool,
    withheld: u32,
}

/// A frame is asked for more only so often, however many of its matches redaction discards.
const MAX_ROUNDS: usize = 8;

/// The elements whose sanitized text matches, frame by frame.
pub async fn fetch(
    call: &Call<'_>,
    page: &Page,
    top: &Authorized<Reading>,
    query: Option<&str>,
    offset: usize,
    max: usize,
) -> Result<Found> {
    // Where nothing is filtered or merged here, the page can skip the earlier ones itself.
    let mut skip = if query.is_none() && page.frames.len() == 1 { offset } else { 0 };
    let batch = |skip: usize, limit: usize| Inquiry::Find {
        query: query.map(str::to_owned),
        skip: skip as u32,
        limit: limit as u32,
    };
    let (visited, wanted) = loop {
        let wanted = offset - skip + max + 1;
        let visited = call.inquire_all::<page::Found>(page, top, &|_| batch(skip, wanted)).await?;
        if skip == 0 || visited.children.is_empty() {
            break (visited, wanted);
        }
        // The page has frames that Chrome does not list.
        skip = 0;
    };
    let (frames, withheld) = visited.flatten();

    let mut listed = Vec::new();
    for (reading, mut found) in frames {
        let mut seen = skip;
        for round in 1..=MAX_ROUNDS {
            seen += found.elements.len();
            let matching = found.elements.into_iter().filter(|element| {
                query.is_none_or(|query| has_words(&searchable(&reading, element), query))
            });
            let room = wanted - listed.len();
            listed.extend(matching.take(room).map(|element| (reading.clone(), element)));
            if listed.len() == wanted || !found.more || round == MAX_ROUNDS {
                break;
            }
            let more = batch(seen, wanted.max(50 << round));
            found = call.inquire(&reading, more).await?.note_flow(call.flows())?;
        }
    }
    let truncated = listed.len() == wanted;
    let elements = listed.into_iter().skip(offset - skip).take(max).collect();
    Ok(Found { elements, truncated, withheld })
}

pub fn show(call: &Call<'_>, Found { elements, truncated, withheld }: Found) -> Output {
    let shown = elements.iter().map(|(reading, element)| call.show_element(reading, element));
    Output::object()
        .with("elements", shown.collect::<Vec<_>>())
        .with("count", elements.len())
        .with("truncated", truncated)
        .omitting(0, withheld)
}
