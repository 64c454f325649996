use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::folder::Segment;
use super::writer::Limits;
use super::*;
use crate::model::client::ClientName;
use crate::platform::home::Home;
use crate::policy::{Effect, Element, Query, Verdict};
use crate::sanitize::{Kind, Pattern, Redaction};

struct Scratch {
    home: Home,
    _folder: tempfile::TempDir,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { home: Home::at(folder.path().into()), _folder: folder }
    }

    /// Rotates after every third record, and keeps four files.
    fn log(&self) -> AuditLog {
        AuditLog::with_limits(&self.home, Limits { file_bytes: 1200, files: 4 })
    }

    fn with_calls(count: usize) -> Self {
        let scratch = Self::new();
        let log = scratch.log();
        (1..=count).for_each(|call| log.append(&done(call)).unwrap());
        scratch
    }

    fn files(&self) -> Vec<PathBuf> {
        Segment::list(&self.home.audit()).unwrap().into_iter().map(|file| file.path).collect()
    }

    fn edit(&self, file: usize, change: impl FnOnce(&mut Vec<String>)) {
        let path = &self.files()[file];
        let text = fs::read_to_string(path).unwrap();
        let mut lines = text.split_inclusive('\n').map(str::to_owned).collect();
        change(&mut lines);
        fs::write(path, lines.concat()).unwrap();
    }

    fn faults(&self) -> String {
        verify(&self.home, None).unwrap().faults.join("\n")
    }

    fn calls(&self) -> Vec<String> {
        names(&mut calls(&self.home))
    }
}

fn names(calls: &mut Calls) -> Vec<String> {
    calls.map(Result::unwrap).map(|record| format!("{} {}", record.call, record.outcome)).collect()
}

fn check(effect: Effect, url: &str, verdict: Verdict) -> Check {
    let query = Query::new(ClientName::cli(), "click", effect).at(&url.parse().unwrap());
    Check { query, verdict, rules: vec!["a-rule".into()], redaction: None }
}

fn acting(call: usize) -> Entry {
    Entry {
        call: call.to_string(),
        client: ClientName::cli(),
        tool: "click".into(),
        origin: "https://shop.test".parse().ok(),
        policy_hash: Some("abc".into()),
        verdict: Some(Verdict::Allow),
        checks: vec![check(Effect::Click, "https://shop.test/cart", Verdict::Allow)],
        omitted_checks: 0,
        requests: Vec::new(),
        approval: None,
        stage: Stage::Acting,
    }
}

fn done(call: usize) -> Entry {
    let (redactions, duration) = (BTreeMap::new(), Duration::from_millis(3));
    Entry { stage: Stage::Done { outcome: "ok".into(), redactions, duration }, ..acting(call) }
}

fn logged(check: Check) -> LoggedCheck {
    Record::of(&Entry { checks: vec![check], ..done(1) }).checks.remove(0)
}

#[test]
fn a_logged_check_gives_back_the_question_that_cedar_was_asked() {
    let mut check = check(Effect::Click, "https://shop.test/cart#/step/2", Verdict::Ask);
    check.query.top = "https://top.test".parse().ok();
    check.query.own_tab = true;
    check.query.has_read.insert("mail.test".parse().unwrap());
    check.query.carries.insert("bank.test".parse().unwrap());
    check.query.element = Some(Element {
        role: "button".into(),
        name: "pay now".into(),
        secret: false,
        submits: true,
        ..Element::default()
    });
    let scratch = Scratch::new();
    scratch.log().append(&Entry { checks: vec![check.clone()], ..done(1) }).unwrap();

    let record = calls(&scratch.home).next().unwrap().unwrap();
    assert_eq!(record.query(&record.checks[0]), check.query);
    assert!(!record.checks[0].inexact);
}

#[test]
fn tokens_and_quoted_text_in_a_url_are_not_kept() {
    for (rest, path, fragment) in [
        ("/cb?code=hush#access_token=hush&state=1", "/cb", ""),
        ("/a#:~:text=hush%20hush", "/a", ""),
        ("/mail#search/hush", "/mail", "search"),
        ("/app#/find?q=hush", "/app", "/find"),
        ("/file#Zk3hushQ9", "/file", ""),
        ("/d/dGhpc2lzaHVzaDEyMw/go", "/d/[REDACTED:id]/go", ""),
        ("/s/123e4567-e89b-12d3-a456-426614174000", "/s/[REDACTED:id]", ""),
        ("/otp/482913", "/otp/[REDACTED:id]", ""),
    ] {
        let logged = logged(check(Effect::Read, &format!("https://a.test{rest}"), Verdict::Allow));
        assert_eq!((&*logged.path, &*logged.fragment, logged.inexact), (path, fragment, true));
    }
}

#[test]
fn a_path_that_carries_another_sites_text_is_not_kept() {
    let mut open = check(Effect::Open, "https://evil.test/the/merger/is/off#/hush", Verdict::Ask);
    open.query.carries.insert("mail.test".parse().unwrap());
    let logged = logged(open);
    assert_eq!((&*logged.path, &*logged.fragment), ("/[REDACTED:carried]", ""));
}

#[test]
fn names_lose_secrets_even_where_the_policy_reveals_them_and_what_the_user_hides() {
    let mut check = check(Effect::Click, "https://a.test/bluebird", Verdict::Allow);
    let name = "pay 4111 1111 1111 1111 as ann@corp.test with akiaiosfodnn7qwertyu for bluebird";
    check.query.element = Some(Element {
        role: "button".into(),
        name: name.into(),
        secret: false,
        submits: false,
        ..Element::default()
    });
    check.redaction = Some(Arc::new(Redaction {
        kinds: [Kind::Email].into(),
        patterns: vec![Pattern::new("Blue[Bb]ird").unwrap()],
        selectors: Vec::new(),
    }));
    let json = serde_json::to_string(&logged(check)).unwrap();
    assert!(json.contains("pay [REDACTED:card] as"), "{json}");
    for hidden in ["1111", "ann@", "akia", "bluebird"] {
        assert!(!json.contains(hidden), "{json}");
    }
}

#[test]
fn names_lose_what_only_a_label_or_the_layout_marks_as_a_password() {
    for (name, expected) in [
        ("contraseña: hunter2", "contraseña: [REDACTED:credential]"),
        ("copy p@ss!word for ada", "copy [REDACTED:id] for ada"),
        ("hunter2", "[REDACTED:id]"),
        ("renew for 30days with sha256", "renew for 30days with sha256"),
    ] {
        assert_eq!(super::scrub::Scrubber::new(None).name(name), expected);
    }
}

#[test]
fn a_listing_of_hundreds_of_tabs_keeps_its_refusals() {
    let see = |tab, verdict| check(Effect::See, &format!("https://tab{tab}.test/"), verdict);
    let mut checks: Vec<_> = (0..600).map(|tab| see(tab % 300, Verdict::Allow)).collect();
    checks.push(see(999, Verdict::Deny));
    let record = Record::of(&Entry { checks, ..done(1) });
    assert_eq!(record.checks[0].decision, Verdict::Deny);
    assert_eq!((record.checks.len(), record.omitted_checks), (64, 237));
}

#[test]
fn a_record_is_bounded_whatever_it_is_given() {
    let long = "𝔵\"".repeat(20_000);
    let url = format!("https://{}a.test/{long}#/{long}", "label.".repeat(3000));
    let mut check = check(Effect::Click, &url, Verdict::Deny);
    check.rules = vec![long.clone(); 100];
    check.query.element = Some(Element {
        role: long.clone(),
        name: long.clone(),
        secret: true,
        submits: true,
        ..Element::default()
    });
    let hosts = (0..1000).map(|n| format!("{}h{n}.test", "label.".repeat(40)).parse().unwrap());
    check.query.has_read = hosts.collect();
    check.query.carries = check.query.has_read.clone();
    let entry = Entry { tool: long, origin: url.parse().ok(), checks: vec![check; 3], ..done(1) };
    assert!(serde_json::to_vec(&Record::of(&entry)).unwrap().len() < 64 << 10);
}

#[test]
fn each_call_is_shown_once_and_an_unfinished_one_is_unknown() {
    let scratch = Scratch::new();
    let log = scratch.log();
    for entry in [acting(1), acting(2), acting(1), acting(3), done(1), done(4), done(3)] {
        log.append(&entry).unwrap();
    }
    assert_eq!(scratch.calls(), ["2 unknown", "1 ok", "4 ok", "3 ok"]);
}

#[test]
fn a_follower_waits_for_a_running_call_and_crosses_rotations() {
    let scratch = Scratch::new();
    let (log, mut follower) = (scratch.log(), calls(&scratch.home).following());
    log.append(&acting(0)).unwrap();
    assert!(follower.next().is_none());
    for call in (1..30).chain([0]) {
        log.append(&done(call)).unwrap();
        assert_eq!(names(&mut follower), [format!("{call} ok")]);
    }
}

#[test]
fn rotation_bounds_the_log_and_keeps_it_private_and_intact() {
    let scratch = Scratch::with_calls(40);
    assert_eq!(scratch.files().len(), 4);
    assert_eq!(scratch.faults(), "");
    assert_eq!(scratch.calls(), (31..=40).map(|call| format!("{call} ok")).collect::<Vec<_>>());
    let folder = scratch.home.audit();
    for path in scratch.files().into_iter().chain([folder.join("head"), folder]) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
fn verify_finds_a_change_to_any_byte() {
    let scratch = Scratch::with_calls(2);
    let path = &scratch.files()[0];
    let bytes = fs::read(path).unwrap();
    for index in 0..bytes.len() {
        let mut edited = bytes.clone();
        edited[index] ^= 1;
        fs::write(path, edited).unwrap();
        assert_ne!(scratch.faults(), "", "byte {index}");
    }
}

#[test]
fn verify_finds_any_removed_record_even_after_a_restart() {
    for seq in 1..=9 {
        let scratch = Scratch::with_calls(9);
        scratch.edit((seq - 1) / 3, |lines| drop(lines.remove((seq - 1) % 3)));
        assert!(scratch.faults().ends_with(&format!("record {seq} is missing")), "{seq}");
        scratch.log().append(&done(10)).unwrap();
        assert!(scratch.faults().ends_with(&format!("record {seq} is missing")), "{seq}");
    }
}

#[test]
fn verify_finds_any_removed_file() {
    for (file, first) in [31, 34, 37, 40].into_iter().enumerate() {
        let scratch = Scratch::with_calls(42);
        fs::remove_file(&scratch.files()[file]).unwrap();
        let expected = format!("records {first} to {} are missing", first + 2);
        assert!(scratch.faults().ends_with(&expected), "{}", scratch.faults());
    }
    let scratch = Scratch::with_calls(5);
    scratch.files().iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!(scratch.faults(), "end of the log: records 1 to 5 are missing");
    let scratch = Scratch::with_calls(5);
    fs::remove_file(scratch.home.audit().join("head")).unwrap();
    assert!(scratch.faults().starts_with("head: missing"));
}

#[test]
fn verify_finds_a_record_that_was_resealed_or_moved() {
    for (line, expected) in [(1, "record 2 is not the one"), (2, "record 3 was edited")] {
        let scratch = Scratch::with_calls(3);
        scratch.edit(0, |lines| {
            let record = serde_json::from_str(&lines[line].replace("/cart", "/else")).unwrap();
            let previous = chain::Seal::read(lines[line - 1].as_bytes()).unwrap().link();
            lines[line] = String::from_utf8(chain::seal(&record, &previous).unwrap().0).unwrap();
        });
        assert!(scratch.faults().contains(expected), "{}", scratch.faults());
    }
    let scratch = Scratch::with_calls(3);
    scratch.edit(0, |lines| lines.swap(1, 2));
    assert!(scratch.faults().contains("record 2 is out of order"));
}

#[test]
fn only_an_anchor_exposes_a_log_rewritten_from_scratch() {
    let anchor = verify(&Scratch::with_calls(2).home, None).unwrap().last_hash;
    let rewritten = Scratch::new();
    rewritten.log().append(&done(7)).unwrap();
    assert_eq!(rewritten.faults(), "");
    assert_eq!(verify(&rewritten.home, anchor.as_deref()).unwrap().faults.len(), 1);
}

#[test]
fn a_record_torn_at_any_byte_loses_nothing_before_it() {
    let scratch = Scratch::with_calls(1);
    let (file, head) = (&scratch.files()[0], scratch.home.audit().join("head"));
    let (before, old_head) = (fs::read(file).unwrap().len(), fs::read(&head).unwrap());
    scratch.log().append(&done(2)).unwrap();
    let bytes = fs::read(file).unwrap();
    for cut in before..=bytes.len() {
        fs::write(file, &bytes[..cut]).unwrap();
        fs::write(&head, &old_head).unwrap();
        assert_eq!(scratch.faults(), "", "cut at {cut}");
        scratch.log().append(&done(3)).unwrap();
        assert_eq!(scratch.faults(), "", "cut at {cut}");
        let whole = cut + 1 >= bytes.len();
        let expected = if whole { &["1 ok", "2 ok", "3 ok"][..] } else { &["1 ok", "3 ok"] };
        assert_eq!(scratch.calls(), expected);
    }
}

#[test]
fn writers_that_overlap_keep_one_chain() {
    let scratch = Scratch::new();
    std::thread::scope(|scope| {
        for writer in 0..3 {
            let log = AuditLog::with_limits(&scratch.home, Limits { file_bytes: 9000, files: 99 });
            scope
                .spawn(move || (0..100).for_each(|n| log.append(&done(writer * 100 + n)).unwrap()));
        }
    });
    assert_eq!((scratch.faults().as_str(), scratch.calls().len()), ("", 300));
}

#[test]
fn a_log_removed_under_its_writer_starts_again() {
    let scratch = Scratch::new();
    let log = scratch.log();
    log.append(&done(1)).unwrap();
    fs::remove_dir_all(scratch.home.audit()).unwrap();
    log.append(&done(2)).unwrap();
    assert_eq!(scratch.calls(), ["2 ok"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_the_log_recovers() {
    let scratch = Scratch::with_calls(3);
    let (log, next) = (scratch.log(), Segment::new(&scratch.home.audit(), 4).path);
    std::os::unix::fs::symlink("/dev/full", &next).unwrap();
    assert!(log.append(&acting(4)).unwrap_err().to_string().contains("the disk is full"));
    fs::remove_file(next).unwrap();
    log.append(&done(5)).unwrap();
    assert_eq!((scratch.faults().as_str(), scratch.calls().len()), ("", 4));
}
