//! A browser process on the home folder's own profile.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, miette};
use rustix::process::{self, Pid, Signal};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, Command};
use url::Url;

use crate::install;
use crate::platform::home::{self, Home};

/// Chrome reads DevTools commands from descriptor 3, and answers on 4.
const WITH_PIPE: &str = r#"exec "$@" 3<&0 4>/dev/null </dev/null"#;
const QUIT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Options {
    pub program: PathBuf,
    pub headless: bool,
    pub urls: Vec<Url>,
    pub flags: Vec<String>,
}

/// Has two parts, so that the caller can wait on the process while it sends commands.
pub struct Browser<'a> {
    pub process: Process,
    pub remote: Remote<'a>,
}

pub struct Process {
    child: Child,
    has_window: bool,
    log: PathBuf,
    _profile_lock: File,
}

pub struct Remote<'a> {
    home: &'a Home,
    options: &'a Options,
    honours_flag: bool,
    /// The DevTools pipe. Only a headless browser gets one, because sites can detect it and may
    /// refuse a sign-in. The browser quits when the pipe closes, even if this process is killed.
    pipe: Option<ChildStdin>,
    last_id: u32,
}

impl<'a> Browser<'a> {
    pub async fn start(home: &'a Home, options: &'a Options) -> Result<Self> {
        let profile = install::own_profile(home);
        let profile_lock = prepare(&profile)?;
        let log = profile.join("browser.log");
        let honours_flag = honours_load_extension(&options.program).await;
        let has_window = !options.headless;

        let mut command = Command::new("/bin/sh");
        command.args(["-c", if has_window { r#"exec "$@""# } else { WITH_PIPE }, "sh"]);
        command.arg(&options.program).args(arguments(home, options, honours_flag));
        command.stdin(if has_window { Stdio::null() } else { Stdio::piped() });
        command.stdout(Stdio::null()).stderr(File::create(&log).into_diagnostic()?);
        // In a group of its own, Ctrl-C reaches only us, and the browser is asked to quit once.
        command.process_group(0).kill_on_drop(true);
        let mut child = command.spawn().into_diagnostic().wrap_err("cannot start the browser")?;

        let mut remote =
            Remote { home, options, honours_flag, pipe: child.stdin.take(), last_id: 0 };
        if !honours_flag {
            remote.send("Extensions.loadUnpacked", json!({"path": home.extension()})).await;
        }
        Ok(Self {
            process: Process { child, has_window, log, _profile_lock: profile_lock },
            remote,
        })
    }

    /// Asks the browser to quit before killing it, so that it saves the profile.
    pub async fn stop(mut self) {
        let child = &mut self.process.child;
        let Some(pid) = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) else {
            return;
        };
        if self.process.has_window {
            let _ = process::kill_process(pid, Signal::TERM);
        } else {
            self.remote.send("Browser.close", json!({})).await;
        }
        if tokio::time::timeout(QUIT_TIMEOUT, child.wait()).await.is_err() {
            let _ = process::kill_process_group(pid, Signal::KILL);
            let _ = child.wait().await;
        }
    }
}

impl Process {
    /// Resolves when the browser ends. That is an error unless the user closed its window.
    pub async fn exited(&mut self) -> Result<()> {
        let status = self.child.wait().await.into_diagnostic()?;
        if status.success() && self.has_window {
            return Ok(());
        }
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let last: Vec<&str> = log.lines().skip(log.lines().count().saturating_sub(5)).collect();
        Err(miette!("the browser stopped ({status})\n{}", last.join("\n")))
    }
}

impl Remote<'_> {
    /// If this is false, the user must load the extension by hand, once.
    pub fn loads_extension(&self) -> bool {
        self.honours_flag || self.pipe.is_some()
    }

    /// Call this once the extension runs. Loading an extension with the declarativeNetRequest
    /// permission makes Chromium drop any navigation that is under way.
    pub async fn open_pages(&mut self) -> Result<()> {
        let Options { program, urls, headless, .. } = self.options;
        if *headless {
            for (index, url) in urls.iter().enumerate() {
                self.send("Target.createTarget", json!({"url": url, "background": index > 0}))
                    .await;
            }
        } else if !urls.is_empty() {
            // A second start on the same profile hands its addresses to the first, and ends.
            let mut command = Command::new(program);
            command.args(arguments(self.home, self.options, false));
            command.args(urls.iter().map(Url::as_str)).stdin(Stdio::null()).kill_on_drop(true);
            command.output().await.into_diagnostic().wrap_err("cannot open the pages")?;
        }
        Ok(())
    }

    /// A browser that has gone is reported by [`Process::exited`].
    async fn send(&mut self, method: &str, params: Value) {
        if let Some(pipe) = &mut self.pipe {
            self.last_id += 1;
            let message = json!({"id": self.last_id, "method": method, "params": params});
            let _ = pipe.write_all(format!("{message}\0").as_bytes()).await;
        }
    }
}

/// Locks the profile, and gives a new one Developer mode, without which the extension would be
/// disabled when it reloads.
fn prepare(profile: &Path) -> Result<File> {
    let lock = File::open(profile).into_diagnostic()?;
    lock.try_lock().map_err(|_| miette!("`launch` is already running on {}", profile.display()))?;
    let preferences = profile.join("Default/Preferences");
    if !preferences.exists() {
        let contents = json!({"extensions": {"ui": {"developer_mode": true}}}).to_string();
        home::write_atomically(&preferences, contents.as_bytes()).into_diagnostic()?;
    }
    Ok(lock)
}

/// Google's own builds ignore the flag since version 137.
async fn honours_load_extension(program: &Path) -> bool {
    let output = Command::new(program).arg("--version").stdin(Stdio::null()).output().await;
    let version = output.map(|output| output.stdout).unwrap_or_default();
    let version = String::from_utf8_lossy(&version);
    let branded = version.trim().strip_prefix("Google Chrome ");
    let major = branded.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    major.is_none_or(|major| major < 137)
}

fn arguments(home: &Home, options: &Options, honours_flag: bool) -> Vec<OsString> {
    let with_path =
        |flag: &str, path: PathBuf| [OsString::from(flag), path.into()].join("=".as_ref());
    let mut arguments = vec![
        with_path("--user-data-dir", install::own_profile(home)),
        "--no-first-run".into(),
        "--no-default-browser-check".into(),
    ];
    if honours_flag {
        arguments.push(with_path("--load-extension", home.extension()));
    }
    if options.headless {
        arguments.extend(["--headless".into(), "--remote-debugging-pipe".into()]);
        arguments.extend((!honours_flag).then(|| "--enable-unsafe-extension-debugging".into()));
    }
    // Chrome refuses to start as root with its sandbox on.
    if process::geteuid().is_root() {
        arguments.push("--no-sandbox".into());
    }
    arguments.extend(options.flags.iter().map(OsString::from));
    if options.headless {
        arguments.push("about:blank".into());
    }
    arguments
}
