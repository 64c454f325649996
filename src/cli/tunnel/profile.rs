//! tunnel-client's profile: where it is, what it says, and whether it opens a port.

use std::path::{Path, PathBuf};
use std::{env, io};

use miette::{Result, miette};
use serde_json::json;
use sha2::{Digest, Sha256};
use yaml_rust2::{Yaml, YamlLoader};

use crate::cli::print::NAME;
use crate::platform::home::{self, Home};
use crate::platform::text_file;
use crate::sanitize::Format;
use crate::wire::ui::Problem;

/// The first to know `startup_wait_timeout`. An older one refuses the profile.
pub const MINIMUM_VERSION: &str = "0.0.12";
/// Starts a profile's first line, which ends with a checksum of the rest.
const STAMP: &str = "# Written by `chrome-browser-mcp tunnel`, which keeps your edits. Checksum: ";
/// The longest address of a Unix socket on macOS.
const MAX_SOCKET_PATH: usize = 103;

pub struct Profile {
    pub text: String,
}

impl Profile {
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match text_file::read(path) {
            Ok(text) => Ok(Some(Self { text })),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(miette!("cannot read {}: {error}", path.display())),
        }
    }

    pub fn is_edited(&self) -> bool {
        self.text.split_once('\n').is_none_or(|(first, body)| first != stamp(body))
    }

    pub fn format(&self) -> Format {
        let format = self.setting(&["mcp", "extra_headers", "X-Gateway-Format"]);
        format.and_then(|format| format.parse().ok()).unwrap_or(Format::Json)
    }

    fn setting(&self, keys: &[&str]) -> Option<String> {
        let documents = YamlLoader::load_from_str(&self.text).ok()?;
        let value = keys.iter().try_fold(documents.first()?, |map, key| {
            map.as_hash()?.get(&Yaml::String((*key).to_owned()))
        })?;
        value.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned)
    }
}

/// tunnel-client looks in `~/.config` on macOS too.
pub fn path() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let config = variable("XDG_CONFIG_HOME").or_else(|| Some(dirs::home_dir()?.join(".config")));
    variable("TUNNEL_CLIENT_PROFILE_DIR")
        .or_else(|| Some(config?.join("tunnel-client")))
        .and_then(|folder| std::path::absolute(folder.join(format!("{NAME}.yaml"))).ok())
        .ok_or_else(|| miette!("no folder for profiles is known: set TUNNEL_CLIENT_PROFILE_DIR"))
}

/// Without a socket, tunnel-client serves its console on a loopback port. The console has a chat
/// that runs commands without asking, and a model could open it in the browser.
pub fn prepare_socket(home: &Home, profile: &Path) -> Result<PathBuf> {
    let socket = socket(home, profile)?;
    let folder = socket.parent().unwrap_or(home.root());
    home::create_private_dir(folder)
        .map_err(|error| miette!("cannot create {}: {error}", folder.display()))?;
    Ok(socket)
}

/// A JSON string is a YAML string too, whatever the path holds.
pub fn body(id: &str, endpoint: &str, token_file: &Path, format: Format, socket: &Path) -> String {
    let token = json!(format!("file:{}", token_file.display()));
    let socket = json!(socket.to_string_lossy());
    format!(
        "\
# Needs tunnel-client {MINIMUM_VERSION} or later.
config_version: 1
control_plane:
  tunnel_id: {id}
  api_key: env:CONTROL_PLANE_API_KEY
health:
  # Keeps the console, which can run commands, out of a browser's reach.
  unix_socket: {socket}
mcp:
  server_urls:
    - channel: main
      url: {endpoint}
  extra_headers:
    X-Gateway-Token: {token}
    X-Gateway-Format: {format}
  startup_wait_timeout: 60s
"
    )
}

pub fn write(path: &Path, body: &str) -> Result<()> {
    home::write_atomically(path, format!("{}\n{body}", stamp(body)).as_bytes())
        .map_err(|error| miette!("cannot write {}: {error}", path.display()))
}

/// Names a profile under which tunnel-client would bind a port, or would not start.
pub fn problem(home: &Home) -> Option<Problem> {
    let path = path().ok()?;
    let profile = Profile::read(&path).ok()??;
    if profile.setting(&["health", "unix_socket"]).is_some() {
        return None;
    }
    if let Err(error) = YamlLoader::load_from_str(&profile.text) {
        return Some(Problem {
            what: format!("The tunnel profile {} does not parse: {error}", path.display()),
            fix: format!("Correct it, or replace it with `{NAME} tunnel TUNNEL_ID --force`."),
        });
    }
    let id = profile.setting(&["control_plane", "tunnel_id"]).unwrap_or("TUNNEL_ID".to_owned());
    let change = match socket(home, &path) {
        Ok(socket) if profile.is_edited() => {
            format!("Add `unix_socket: {}` under `health:`", json!(socket.to_string_lossy()))
        }
        _ => format!("Run `{NAME} tunnel {id}`"),
    };
    Some(Problem {
        what: format!(
            "The tunnel profile {} lets tunnel-client serve its console on a port, where a browser could open it and run commands.",
            path.display()
        ),
        fix: format!("{change}, and restart tunnel-client."),
    })
}

fn socket(home: &Home, profile: &Path) -> Result<PathBuf> {
    let places = [home.run().join("tunnel.sock"), profile.with_extension("sock")];
    places.into_iter().find(|path| path.as_os_str().len() <= MAX_SOCKET_PATH).ok_or_else(|| {
        miette!(
            help = "set TUNNEL_CLIENT_PROFILE_DIR to a folder with a shorter path",
            "both the home folder and the profile's folder are too deep for a Unix socket"
        )
    })
}

fn stamp(body: &str) -> String {
    format!("{STAMP}{:.16}", hex::encode(Sha256::digest(body)))
}
