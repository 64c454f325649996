//! `tunnel`: writes the profile that connects OpenAI's tunnel-client to the gateway.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use miette::{IntoDiagnostic, Result, WrapErr, miette};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::print::{BOLD, GOOD, NAME, WARN};
use crate::platform::config::Config;
use crate::platform::home::{self, Home};
use crate::platform::text_file;
use crate::platform::tokens::Tokens;
use crate::sanitize::Format;

const CLIENT: &str = "chatgpt";
/// Starts a profile's first line, which ends with a checksum of the rest.
const STAMP: &str = "# Written by `chrome-browser-mcp tunnel`, which keeps your edits. Checksum: ";

#[derive(clap::Args)]
#[command(after_help = "ChatGPT's calls are made as the client `chatgpt`.
The profile holds no secret: it refers to the token's file, and to CONTROL_PLANE_API_KEY.")]
pub struct Args {
    /// The tunnel's ID from the OpenAI Platform: tunnel_ and 32 letters or digits
    // Checked in `run`, since clap would echo an API key that was pasted here by mistake.
    tunnel_id: String,
    /// Replace the profile even if you edited it
    #[arg(long)]
    force: bool,
    /// The format of results: json or text [default: text, or what the profile has now]
    #[arg(long)]
    format: Option<Format>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let id = tunnel_id(&args.tunnel_id)?;
    let endpoint = Config::load(home).into_diagnostic()?.endpoint();
    let (tokens, client) = (Tokens::new(home), CLIENT.parse().into_diagnostic()?);
    tokens.get_or_create(&client).into_diagnostic().wrap_err("cannot make the token")?;
    let path = profile_dir()?.join(format!("{NAME}.yaml"));
    let format = args.format.unwrap_or_else(|| match text_file::read(&path) {
        Ok(old) if !old.contains("X-Gateway-Format: text") => Format::Json,
        _ => Format::Text,
    });
    let body = profile(id, &endpoint, &tokens.path(&client), format);

    let edited = if args.force { None } else { edited_profile(&path)? };
    match edited {
        None => {
            home::write_atomically(&path, format!("{}\n{body}", stamp(&body)).as_bytes())
                .map_err(|error| miette!("cannot write {}: {error}", path.display()))?;
            say!("{GOOD}Wrote{GOOD:#} {}", path.display());
        }
        Some(text) if text.contains(id) && text.contains(&endpoint) => {
            say!("Kept your edited {}", path.display());
        }
        Some(_) => {
            return Err(miette!(
                help = format!(
                    "change it by hand, or replace it with `--force`. It would be:\n\n{body}"
                ),
                "kept your edited {}, which names another tunnel or endpoint",
                path.display()
            ));
        }
    }

    if which::which("tunnel-client").is_err() {
        say!("\n{WARN}tunnel-client is not on your PATH.{WARN:#} Get it with");
        say!("  brew install openai/tools/tunnel-client");
        say!(
            "or from https://github.com/openai/tunnel-client/releases. The PyPI package of that name is unrelated."
        );
    }
    say!("\n{BOLD}With Chrome open{BOLD:#}, and a runtime key that has Tunnels Read and Use:");
    say!("  export CONTROL_PLANE_API_KEY=...");
    say!("  tunnel-client doctor --profile {NAME} --explain");
    say!("  tunnel-client run --profile {NAME}");
    Ok(ExitCode::SUCCESS)
}

fn tunnel_id(text: &str) -> Result<&str> {
    let id = text.trim();
    let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    match id.strip_prefix("tunnel_") {
        Some(rest) if rest.len() == 32 && rest.bytes().all(plain) => Ok(id),
        _ if id.starts_with("sk-") => Err(miette!(
            "that is an API key, which belongs in CONTROL_PLANE_API_KEY. A tunnel ID starts with `tunnel_`"
        )),
        _ => Err(miette!("a tunnel ID is `tunnel_` and then 32 lower-case letters or digits")),
    }
}

/// A JSON string is a YAML string too, whatever the path holds.
fn profile(id: &str, endpoint: &str, token_file: &Path, format: Format) -> String {
    let token = json!(format!("file:{}", token_file.display()));
    format!(
        "\
config_version: 1
control_plane:
  tunnel_id: {id}
  api_key: env:CONTROL_PLANE_API_KEY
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

/// tunnel-client looks in `~/.config` on macOS too.
fn profile_dir() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let config = variable("XDG_CONFIG_HOME").or_else(|| Some(dirs::home_dir()?.join(".config")));
    variable("TUNNEL_CLIENT_PROFILE_DIR")
        .or_else(|| Some(config?.join("tunnel-client")))
        .ok_or_else(|| miette!("no folder for profiles is known: set TUNNEL_CLIENT_PROFILE_DIR"))
}

/// The profile's text, if it exists and the user has edited it.
fn edited_profile(path: &Path) -> Result<Option<String>> {
    match text_file::read(path) {
        Ok(text) => {
            let untouched = text.split_once('\n').is_some_and(|(first, body)| first == stamp(body));
            Ok((!untouched).then_some(text))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(miette!("cannot read {}: {error}", path.display())),
    }
}

fn stamp(body: &str) -> String {
    format!("{STAMP}{:.16}", hex::encode(Sha256::digest(body)))
}
