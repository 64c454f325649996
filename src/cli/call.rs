//! `call`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use base64::Engine;
use miette::{IntoDiagnostic, Result, WrapErr, miette};
use rmcp::model::{CallToolResult, JsonObject};

use super::print;
use super::runtime::block_on;
use crate::model::client::ClientName;
use crate::platform::home::{self, Home};
use crate::relay::Relay;
use crate::sanitize::Format;

#[derive(clap::Args)]
#[command(after_help = r#"Exits with 1 if the tool fails or is refused.

Examples:
  chrome-browser-mcp call list_tabs
  chrome-browser-mcp call read_tab '{"tabId": 1}' --client work"#)]
pub struct Args {
    /// The tool's name, such as list_tabs
    tool: String,
    /// Its arguments, as a JSON object
    #[arg(value_name = "JSON", value_parser = object)]
    arguments: Option<JsonObject>,
    /// The client to call as
    #[arg(long, value_name = "NAME", default_value_t = ClientName::cli())]
    client: ClientName,
    /// The format of results: json, or text, which is shorter and made for a model
    #[arg(long, default_value_t = Format::Json)]
    format: Format,
    /// Save the result's image, a JPEG, in this file
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
}

pub fn run(args: Args, home: &Home) -> Result<ExitCode> {
    let relay = Relay::new(home, args.client).into_diagnostic().wrap_err("cannot make a token")?;
    let relay = relay.with_format(args.format);
    let calling = relay.call(&args.tool, args.arguments.unwrap_or_default());
    let result = block_on(async { calling.await.map_err(|error| miette!("{}", error.message)) })?;
    match (&result.structured_content, result.content.iter().find_map(|block| block.as_text())) {
        (None, Some(block)) => say!("{}", block.text),
        (structured, _) => say!("{:#}", structured.as_ref().unwrap_or_default()),
    }
    if result.is_error == Some(true) {
        return Ok(ExitCode::FAILURE);
    }
    save_image(&result, args.image.as_deref())?;
    Ok(ExitCode::SUCCESS)
}

fn object(text: &str) -> Result<JsonObject, String> {
    serde_json::from_str(text)
        .map_err(|error| format!(r#"{error}. Give one JSON object in quotes: '{{"tabId": 1}}'"#))
}

fn save_image(result: &CallToolResult, file: Option<&Path>) -> Result<()> {
    match (result.content.iter().find_map(|block| block.as_image()), file) {
        (Some(image), Some(file)) => {
            let jpeg = base64::prelude::BASE64_STANDARD.decode(&image.data).into_diagnostic()?;
            std::path::absolute(file)
                .and_then(|file| home::write_atomically(&file, &jpeg))
                .map_err(|error| miette!("cannot write {}: {error}", file.display()))
        }
        (None, Some(_)) => Err(miette!("the result has no image to save")),
        (Some(_), None) => {
            print::aside("The result has an image: `--image FILE` saves it.");
            Ok(())
        }
        (None, None) => Ok(()),
    }
}
