//! The child's side: takes a PDF on standard input, and reports its pages on standard output.

use std::io::{self, Read, Write};
use std::os::unix::process::parent_id;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use std::{process, thread};

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use rustix::process::{Resource, Rlimit, setrlimit};

use super::columns::page_text;
use super::fragments::fragments;
use super::report::{Caveat, MEMORY_LIMIT_MB, OUT_OF_MEMORY, PageReport, Report};
use super::scene::Scene;
use super::visibility::{pictures_near_text, visible_glyphs};

/// The first argument that makes this program the child. It is no command for people.
pub const CHILD_ARGUMENT: &str = "parse-pdf";

const WATCH_INTERVAL: Duration = Duration::from_millis(10);

pub fn run_child() -> io::Result<()> {
    // A crash must not leave the document on disk.
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let gateway = parent_id();
    thread::spawn(move || watch(gateway));

    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    let pdf = match Pdf::new(file) {
        Ok(pdf) if !pdf.pages().is_empty() => pdf,
        Err(LoadPdfError::Decryption(_)) => return send(&Report::Refused(Caveat::Encrypted)),
        _ => return send(&Report::Refused(Caveat::Broken)),
    };
    let (cache, count) = (InterpreterCache::new(), pdf.pages().len());
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let broken = |_| PageReport { caveats: [Caveat::Broken].into(), ..PageReport::default() };
        let mut report =
            catch_unwind(AssertUnwindSafe(|| read(page, &cache))).unwrap_or_else(broken);
        let remark = match report.caveats.first() {
            Some(Caveat::Broken) => ": damaged",
            Some(Caveat::TextLayer) => ": a scan's text layer",
            Some(Caveat::NoText) => ": a picture",
            _ => "",
        };
        let text = format!("[page {number} of {count}{remark}]\n{}", report.text);
        report.text = text.trim_end().to_owned();
        send(&Report::Page(report))?;
    }
    Ok(())
}

/// Ends the process at the memory limit, or when no gateway is left to kill it. It polls because
/// macOS does not enforce `RLIMIT_AS`.
fn watch(gateway: u32) {
    while parent_id() == gateway {
        if memory_stats::memory_stats()
            .is_some_and(|used| used.physical_mem > MEMORY_LIMIT_MB << 20)
        {
            process::exit(OUT_OF_MEMORY);
        }
        thread::sleep(WATCH_INTERVAL);
    }
    process::exit(1);
}

fn read<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> PageReport {
    // Decoding pictures is slow, and only those that touch text bear on it.
    let mut scene = Scene::record(page, cache, Vec::new());
    let wanted = pictures_near_text(&scene);
    if !wanted.is_empty() {
        scene = Scene::record(page, cache, wanted);
    }
    let visible = visible_glyphs(&scene);
    let text = page_text(fragments(&visible.glyphs, &scene.rules));
    let undecodable = page.raw().contains_key("Contents") && page.page_stream().is_none();
    let caveats = [
        undecodable.then_some(Caveat::Broken),
        visible.is_text_layer.then_some(Caveat::TextLayer),
        visible.is_picture.then_some(Caveat::NoText),
        text.contains(char::REPLACEMENT_CHARACTER).then_some(Caveat::UnknownCharacters),
    ];
    PageReport { text, hidden: visible.hidden, caveats: caveats.into_iter().flatten().collect() }
}

fn send(report: &Report) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(report)?)
}
