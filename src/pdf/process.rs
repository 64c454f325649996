//! The gateway's side: runs the child on one file, and kills it at the limits.

use std::collections::BTreeSet;
use std::io;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use super::child::CHILD_ARGUMENT;
use super::report::{Caveat, OUT_OF_MEMORY, Report, TIME_LIMIT};

#[derive(Default)]
pub struct Parsed {
    /// Not yet sanitized.
    pub text: String,
    /// The text stops at the caller's limit, and the file goes on.
    pub capped: bool,
    pub hidden: u32,
    pub caveats: BTreeSet<Caveat>,
}

/// The most that is taken of one report, in bytes.
const MAX_REPORT: u64 = 16 << 20;

/// Stops after the page that brings the text to `max_bytes`. Dropping the future kills the child.
pub async fn parse(file: Vec<u8>, max_bytes: usize) -> Parsed {
    match std::env::current_exe().and_then(|own| spawn(Command::new(own).arg(CHILD_ARGUMENT))) {
        Ok(child) => supervise(child, file, max_bytes, TIME_LIMIT).await,
        Err(error) => {
            tracing::warn!(%error, "the PDF parser did not start");
            Parsed { caveats: [Caveat::NoParser].into(), ..Parsed::default() }
        }
    }
}

/// The child gets no environment, and none of the gateway's files. What it would print in a panic
/// can quote the document, so that goes nowhere.
fn spawn(command: &mut Command) -> io::Result<Child> {
    command.env_clear().current_dir("/").kill_on_drop(true);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
}

async fn supervise(mut child: Child, file: Vec<u8>, max_bytes: usize, limit: Duration) -> Parsed {
    let mut parsed = Parsed::default();
    let failure = match timeout(limit, converse(&mut child, file, max_bytes, &mut parsed)).await {
        Ok(outcome) => outcome.unwrap_or(Some(Caveat::Broken)),
        Err(_) => Some(Caveat::TimeLimit),
    };
    parsed.caveats.extend(failure);
    parsed
}

/// Adds each page to `parsed`, and returns what ended the child early, if anything did.
async fn converse(
    child: &mut Child,
    file: Vec<u8>,
    max_bytes: usize,
    parsed: &mut Parsed,
) -> io::Result<Option<Caveat>> {
    let (mut input, output) =
        child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    input.write_all(&file).await?;
    drop((input, file));

    let (mut output, mut line) = (BufReader::new(output), String::new());
    while (&mut output).take(MAX_REPORT).read_line(&mut line).await? > 0 {
        if parsed.text.len() >= max_bytes {
            parsed.capped = true;
            return Ok(None);
        }
        match serde_json::from_str(&std::mem::take(&mut line))? {
            Report::Refused(caveat) => return Ok(Some(caveat)),
            Report::Page(page) => {
                parsed.text.push_str(if parsed.text.is_empty() { "" } else { "\n\n" });
                parsed.text.push_str(&page.text);
                parsed.hidden = parsed.hidden.saturating_add(page.hidden);
                parsed.caveats.extend(page.caveats);
            }
        }
    }
    Ok(match child.wait().await?.code() {
        Some(0) => None,
        Some(OUT_OF_MEMORY) => Some(Caveat::MemoryLimit),
        _ => Some(Caveat::Broken),
    })
}

#[cfg(test)]
mod tests {
    use rustix::process::{Pid, test_kill_process};

    use super::*;

    const PAGE: &str = r#"echo '{"Page":{"text":"one","hidden":0,"caveats":[]}}'"#;

    fn shell(script: &str) -> Child {
        spawn(Command::new("/bin/sh").args(["-c", script])).unwrap()
    }

    #[tokio::test]
    async fn a_child_that_hangs_is_killed_and_its_pages_are_kept() {
        let child = shell(&format!("{PAGE}; exec /bin/sleep 600"));
        let pid = Pid::from_raw(child.id().unwrap() as i32).unwrap();
        let parsed = supervise(child, Vec::new(), 100, Duration::from_secs(3)).await;
        assert_eq!((parsed.text.as_str(), parsed.caveats), ("one", [Caveat::TimeLimit].into()));
        let gone = async {
            while test_kill_process(pid).is_ok() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(TIME_LIMIT, gone).await.unwrap();
    }

    #[tokio::test]
    async fn a_child_that_crashes_counts_as_a_broken_file() {
        let parsed = supervise(shell("kill -9 $$"), Vec::new(), 100, TIME_LIMIT).await;
        assert_eq!(parsed.caveats, [Caveat::Broken].into());
    }

    #[tokio::test]
    async fn endless_pages_stop_at_the_limit_on_text() {
        let child = shell(&format!("while :; do {PAGE}; done"));
        let parsed = supervise(child, Vec::new(), 8, TIME_LIMIT).await;
        assert_eq!((parsed.text.as_str(), parsed.capped), ("one\n\none", true));
    }

    #[tokio::test]
    async fn the_child_inherits_no_environment() {
        let child = spawn(&mut Command::new("/usr/bin/env")).unwrap();
        assert_eq!(child.wait_with_output().await.unwrap().stdout, b"");
    }
}
