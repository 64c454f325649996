//! Where browsers keep their programs and their users' data.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BROWSER_VARIABLE: &str = "CHROME_BIN";

/// The folders that a search starts from.
#[derive(Clone, Debug)]
pub struct Places {
    pub macos: bool,
    /// `~/Library/Application Support`, or `~/.config`.
    pub config: PathBuf,
    /// Where macOS keeps applications.
    pub applications: Vec<PathBuf>,
    /// Where to look for commands.
    pub path: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum NoBrowser {
    #[error("{BROWSER_VARIABLE} is {}, which is not a program", .0.display())]
    BadVariable(PathBuf),
    #[error("found no Chromium, Chrome or Edge: install one, or set {BROWSER_VARIABLE}")]
    NotFound,
    #[error(
        "Brave ignores the host manifest of a separate profile. Run `setup` to use your usual Brave, or name Chromium, Chrome or Edge in {BROWSER_VARIABLE}"
    )]
    Brave,
}

struct Browser {
    commands: &'static [&'static str],
    application: &'static str,
    linux_data: &'static str,
    macos_data: &'static str,
    /// The data folder whose host manifests it reads on macOS.
    macos_hosts: &'static str,
}

/// Chromium comes first, since it still loads an extension from the command line.
const BROWSERS: [Browser; 4] = [
    Browser {
        commands: &["chromium", "chromium-browser"],
        application: "Chromium",
        linux_data: "chromium",
        macos_data: "Chromium",
        macos_hosts: "Chromium",
    },
    Browser {
        commands: &["google-chrome", "google-chrome-stable"],
        application: "Google Chrome",
        linux_data: "google-chrome",
        macos_data: "Google/Chrome",
        macos_hosts: "Google/Chrome",
    },
    BRAVE,
    Browser {
        commands: &["microsoft-edge", "microsoft-edge-stable"],
        application: "Microsoft Edge",
        linux_data: "microsoft-edge",
        macos_data: "Microsoft Edge",
        macos_hosts: "Microsoft Edge",
    },
];

/// Brave reads host manifests from one folder, whatever its `--user-data-dir` is. See
/// `PreSandboxStartup` in <https://github.com/brave/brave-core/blob/master/app/brave_main_delegate.cc>.
const BRAVE: Browser = Browser {
    commands: &["brave-browser", "brave"],
    application: "Brave Browser",
    linux_data: "BraveSoftware/Brave-Browser",
    macos_data: "BraveSoftware/Brave-Browser",
    macos_hosts: "Google/Chrome",
};

const USUAL_FOLDERS: [&str; 5] = [
    "/usr/bin",
    "/usr/local/bin",
    "/opt/google/chrome",
    "/opt/brave.com/brave",
    "/opt/microsoft/msedge",
];

impl Places {
    pub fn of_this_user() -> Self {
        let user = dirs::home_dir().unwrap_or_default();
        let path = std::env::var_os("PATH").unwrap_or_default();
        Self {
            macos: cfg!(target_os = "macos"),
            config: dirs::config_dir().unwrap_or_default(),
            applications: vec![PathBuf::from("/Applications"), user.join("Applications")],
            path: std::env::split_paths(&path).chain(USUAL_FOLDERS.map(PathBuf::from)).collect(),
        }
    }

    /// The data folders in which the installed browsers look for host manifests.
    pub fn user_data_dirs(&self) -> Vec<PathBuf> {
        let present = BROWSERS.iter().filter(|browser| {
            let data = if self.macos { browser.macos_data } else { browser.linux_data };
            self.config.join(data).is_dir() || self.program_of(browser).is_some()
        });
        let hosts = present.map(|b| if self.macos { b.macos_hosts } else { b.linux_data });
        let mut folders: Vec<PathBuf> = hosts.map(|folder| self.config.join(folder)).collect();
        folders.dedup();
        folders
    }

    /// The data folder whose host manifests the browser of `user_data_dir` reads.
    pub fn manifest_folder(&self, user_data_dir: &Path) -> PathBuf {
        let usual = self.config.join(if self.macos { BRAVE.macos_hosts } else { BRAVE.linux_data });
        // On Linux, each of Brave's channels reads its own usual folder.
        let is_channel = !self.macos && user_data_dir.parent() == usual.parent();
        if is_braves(user_data_dir) && !is_channel { usual } else { user_data_dir.to_owned() }
    }

    /// The browser to run on a separate profile: the one in `CHROME_BIN`, else the first found.
    pub fn program(&self) -> Result<PathBuf, NoBrowser> {
        let Some(name) = std::env::var_os(BROWSER_VARIABLE).filter(|name| !name.is_empty()) else {
            return self.first_program();
        };
        let program = which::which(&name).map_err(|_| NoBrowser::BadVariable(name.into()))?;
        if is_brave(&program) { Err(NoBrowser::Brave) } else { Ok(program) }
    }

    fn first_program(&self) -> Result<PathBuf, NoBrowser> {
        let mut others = BROWSERS.iter().filter(|each| each.application != BRAVE.application);
        others.find_map(|browser| self.program_of(browser)).ok_or_else(|| {
            self.program_of(&BRAVE).map_or(NoBrowser::NotFound, |_| NoBrowser::Brave)
        })
    }

    fn program_of(&self, browser: &Browser) -> Option<PathBuf> {
        let name = browser.application;
        let bundle = |folder: &PathBuf| folder.join(format!("{name}.app/Contents/MacOS/{name}"));
        let bundles = self.applications.iter().filter(|_| self.macos).map(bundle);
        let commands = browser
            .commands
            .iter()
            .flat_map(|name| self.path.iter().map(move |dir| dir.join(name)));
        bundles.chain(commands).find(|path| is_program(path))
    }
}

fn is_brave(program: &Path) -> bool {
    let output = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    output.is_ok_and(|output| output.stdout.starts_with(b"Brave"))
}

/// Brave keeps its own settings under the key `brave`, from its first start on.
fn is_braves(user_data_dir: &Path) -> bool {
    let state = fs::read(user_data_dir.join("Local State")).unwrap_or_default();
    let state: serde_json::Value = serde_json::from_slice(&state).unwrap_or_default();
    state.get("brave").is_some() || user_data_dir.iter().any(|part| part == "BraveSoftware")
}

/// An empty or relative entry of PATH would run whatever is in the current folder.
fn is_program(path: &Path) -> bool {
    path.is_absolute() && which::which(path).is_ok()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::install::manifest;

    fn places(user: &Path, macos: bool, data: &[&str]) -> Places {
        let config = user.join(if macos { "Library/Application Support" } else { ".config" });
        data.iter().for_each(|folder| fs::create_dir_all(config.join(folder)).unwrap());
        Places { macos, config, applications: vec![user.join("Applications")], path: Vec::new() }
    }

    /// Registers with the browsers found, and lists the folders that then hold a manifest.
    fn registered(user: &Path, places: &Places) -> Vec<String> {
        let register = |folder: PathBuf| {
            manifest::change(&folder, Path::new("/host")).unwrap().apply().unwrap();
            assert!(folder.join("NativeMessagingHosts/dev.chrome_browser_mcp.host.json").is_file());
            folder.strip_prefix(user).unwrap().display().to_string()
        };
        places.user_data_dirs().into_iter().map(register).collect()
    }

    #[test]
    fn macos_browsers_are_registered_under_application_support() {
        let user = tempfile::tempdir().unwrap();
        let data = ["Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser"];
        assert_eq!(
            registered(user.path(), &places(user.path(), true, &data)),
            ["Chromium", "Google/Chrome", "Microsoft Edge"]
                .map(|name| format!("Library/Application Support/{name}"))
        );
    }

    #[test]
    fn brave_on_macos_is_registered_in_chromes_folder() {
        let user = tempfile::tempdir().unwrap();
        let places = places(user.path(), true, &["BraveSoftware/Brave-Browser"]);
        assert_eq!(registered(user.path(), &places), ["Library/Application Support/Google/Chrome"]);
    }

    #[test]
    fn a_data_folder_of_brave_gives_way_to_the_one_that_brave_reads() {
        let user = tempfile::tempdir().unwrap();
        let (linux, macos) = (places(user.path(), false, &[]), places(user.path(), true, &[]));
        let beta = |places: &Places| places.config.join("BraveSoftware/Brave-Browser-Beta");
        assert_eq!(linux.manifest_folder(&beta(&linux)), beta(&linux));
        assert_eq!(macos.manifest_folder(&beta(&macos)), macos.config.join("Google/Chrome"));
    }

    #[test]
    fn a_lone_brave_is_not_run_on_a_separate_profile() {
        let user = tempfile::tempdir().unwrap();
        let places = Places { path: vec![user.path().into()], ..places(user.path(), false, &[]) };
        let install = |name| std::os::unix::fs::symlink("/bin/sh", user.path().join(name)).unwrap();
        install("brave");
        assert!(matches!(places.first_program(), Err(NoBrowser::Brave)));
        install("microsoft-edge");
        assert_eq!(places.first_program().unwrap(), user.path().join("microsoft-edge"));
    }

    #[test]
    fn a_macos_application_that_was_never_opened_is_found() {
        let user = tempfile::tempdir().unwrap();
        let program = user.path().join("Applications/Chromium.app/Contents/MacOS/Chromium");
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        fs::write(&program, "").unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
        let places = places(user.path(), true, &[]);
        assert_eq!(places.program_of(&BROWSERS[0]), Some(program));
        assert_eq!(registered(user.path(), &places), ["Library/Application Support/Chromium"]);
    }

    #[test]
    fn only_the_linux_browsers_that_are_there_are_registered() {
        let user = tempfile::tempdir().unwrap();
        let places = places(user.path(), false, &["google-chrome", "BraveSoftware/Brave-Browser"]);
        assert_eq!(
            registered(user.path(), &places),
            [".config/google-chrome", ".config/BraveSoftware/Brave-Browser"]
        );
    }
}
