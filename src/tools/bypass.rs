//! What a new tool could try in order to get around the pipeline. It is compiled only under
//! `--cfg bypass`, by a test that expects each marked line to fail with that error, and no other.
//!
//! A tool is given nothing but a `Pipeline`. Most attempts are handed more than that, to show that
//! code inside the pipeline cannot skip a duty either.

use tokio::time::Instant;

use crate::authorize::{Acting, Authorized, Authorizer, CallSite, Reading, Recorded};
use crate::browser::{Guarded, Guards, Link, Responder, TabLock};
use crate::pipeline::Pipeline;
use crate::sanitize::{Clean, Output, Sanitized};
use crate::wire::command::{Command, NavigationAllowance};
use crate::wire::page::{Content, Inquiry};

fn reach_behind_the_pipeline(pipeline: &Pipeline<'_>) {
    let _ = &pipeline.call; // E0616
}

fn forge_an_authorization(acting: Acting) -> Authorized<Acting> {
    Authorized(acting) // E0423
}

fn forge_a_record(acting: Acting) -> Recorded<Acting> {
    Recorded(acting) // E0423
}

fn widen_an_authorization(mut acting: Authorized<Acting>, other: Command) {
    acting.command = other; // E0594
}

fn authorize_without_logging(authorizer: &Authorizer<'_>, site: &CallSite) {
    authorizer.with_evaluator(site, |_| ()); // E0624
}

fn add_an_operation_that_requires_nothing<O: crate::authorize::operation::Operation>() {} // E0603

fn act_without_a_record(guards: &Guards<Responder>, acting: Authorized<Acting>, lock: &TabLock) {
    guards.register(acting, lock); // E0308
}

fn allow_a_navigation_without_a_record(
    held: Responder,
    allowance: Authorized<NavigationAllowance>,
) {
    held.allow(allowance); // E0308
}

async fn act_without_a_guard(link: &Link, recorded: Recorded<Acting>) {
    link.act(recorded, Instant::now()).await; // E0308
}

fn act_without_the_lock(guards: &Guards<Responder>, recorded: Recorded<Acting>) {
    guards.register(recorded); // E0061
}

fn forge_a_lock() -> TabLock {
    TabLock(None) // E0423
}

async fn act_twice(link: &Link, guarded: Guarded) {
    link.act(guarded, Instant::now()).await;
    link.act(guarded, Instant::now()).await; // E0382
}

async fn act_on_an_authorization_to_read(link: &Link, reading: Authorized<Reading>) {
    link.act(reading, Instant::now()).await; // E0308
}

async fn read_without_an_authorization(link: &Link, reading: &Reading) {
    link.inquire::<()>(reading, Inquiry::Layout, Instant::now()).await; // E0308
}

async fn read_without_noting_the_flow(link: &Link, reading: &Authorized<Reading>, read: Inquiry) {
    let Ok(unnoted) = link.inquire::<Content>(reading, read, Instant::now()).await else { return };
    drop(unnoted.reply); // E0616
}

async fn send_a_bare_command(link: &Link, command: Command) {
    link.request::<()>(command, None, Instant::now()).await; // E0624
}

fn show_raw_text(raw: String) -> Output {
    Output::object().with("text", raw) // E0277
}

fn relabel_raw_text(mut clean: Clean, raw: String) {
    clean.text = raw; // E0616
}

fn send_an_unsealed_result(output: Output) {
    crate::mcp::call_result(output); // E0308
}

fn forge_a_result(parts: serde_json::Value) -> Sanitized {
    parts.into() // E0277
}
