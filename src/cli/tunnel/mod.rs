//! `tunnel`: writes the profile that connects OpenAI's tunnel-client to the gateway.

pub mod profile;

use std::process::ExitCode;

use miette::{IntoDiagnostic, Result, WrapErr, miette};

use self::profile::{MINIMUM_VERSION, Profile};
use super::print::{BOLD, GOOD, NAME, WARN};
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;
use crate::sanitize::Format;

const CLIENT: &str = "chatgpt";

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
    let path = profile::path()?;
    let old = Profile::read(&path)?;
    let format = args.format.or(old.as_ref().map(Profile::format)).unwrap_or(Format::Text);
    let socket = profile::prepare_socket(home, &path)?;
    let body = profile::body(id, &endpoint, &tokens.path(&client), format, &socket);

    match old.filter(|old| old.is_edited() && !args.force) {
        None => {
            profile::write(&path, &body)?;
            say!("{GOOD}Wrote{GOOD:#} {}", path.display());
        }
        Some(old) if old.text.contains(id) && old.text.contains(&endpoint) => {
            say!("Kept your edited {}", path.display());
            if let Some(problem) = profile::problem(home) {
                say!("\n{WARN}Unsafe:{WARN:#} {}\n   Fix: {}", problem.what, problem.fix);
            }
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
    say!("\nThe profile needs tunnel-client {MINIMUM_VERSION} or later.");
    say!("{BOLD}With Chrome open{BOLD:#}, and a runtime key that has Tunnels Read and Use:");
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
