//! `find_elements`.

use super::{has_words, patiently};
use crate::call::{Call, Page, Result, searchable};
use crate::catalog::args::FindElements;
use crate::policy::{Authorized, Reading};
use crate::sanitize::Output;
use crate::wire::page::{ElementInfo, Found, Inquiry};

type Listed = Vec<(Authorized<Reading>, ElementInfo)>;

/// A frame is asked for more only so often, however many of its matches redaction discards.
const MAX_ROUNDS: usize = 8;

pub async fn elements(call: &Call<'_>, args: FindElements) -> Result<Output> {
    let query = args.query.as_ref().map(|query| query.0.as_str());
    let (offset, max) = (args.offset.count(), args.max_results.count());
    let (mut found, withheld) = patiently(|| async {
        let page = call.locate(args.tab_id).await?;
        // Where nothing is filtered or merged here, the page can skip the earlier ones itself.
        let skip = if query.is_none() && page.frames.len() == 1 { offset } else { 0 };
        let (mut found, withheld) =
            gather(call, &page, query, skip, offset - skip + max + 1).await?;
        Ok((found.split_off((offset - skip).min(found.len())), withheld))
    })
    .await?;

    let truncated = found.len() > max;
    found.truncate(max);
    let elements = found.iter().map(|(view, element)| call.show_element(view, element));
    Ok(Output::object()
        .with("elements", elements.collect::<Vec<_>>())
        .with("count", found.len())
        .with("truncated", truncated)
        .omitting(0, withheld))
}

/// The first `wanted` elements whose sanitized text matches, frame by frame.
async fn gather(
    call: &Call<'_>,
    page: &Page,
    query: Option<&str>,
    skip: usize,
    wanted: usize,
) -> Result<(Listed, u32)> {
    let batch = |skip: usize, limit: usize| Inquiry::Find {
        query: query.map(str::to_owned),
        skip: skip as u32,
        limit: limit as u32,
    };
    let (frames, withheld) = call.survey::<Found>(page, &|_| batch(skip, wanted)).await?.flatten();
    let mut listed = Listed::new();
    for (view, mut found) in frames {
        let mut seen = skip;
        for round in 1..=MAX_ROUNDS {
            seen += found.elements.len();
            let matching = found.elements.into_iter().filter(|element| {
                query.is_none_or(|query| has_words(&searchable(&view, element), query))
            });
            listed.extend(
                matching.take(wanted - listed.len()).map(|element| (view.clone(), element)),
            );
            if listed.len() == wanted || !found.more || round == MAX_ROUNDS {
                break;
            }
            found = call.inquire(&view, batch(seen, wanted.max(50 << round))).await?;
        }
    }
    Ok((listed, withheld))
}
