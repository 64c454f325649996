//! Adds, refreshes and removes the gateway's entry.
//!
//! An entry is a command and its arguments. It has no token, and none of a client's settings for
//! approvals is ever written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::client::Client;
use super::config_file::{self, ConfigFile};
use super::document::Server;
use crate::install::error::{InstallError, failed, unicode};
use crate::install::paths;
use crate::install::receipt::Receipt;
use crate::platform::home::Home;
use crate::sanitize::Format;

const DEFAULT_NAME: &str = "chrome";

#[derive(Debug)]
pub struct Request {
    pub client: Client,
    /// The entry's name in the client. If absent: that of the gateway's entry, or `chrome`.
    pub name: Option<String>,
    /// If absent: the one that the entry names, or `text`.
    pub format: Option<Format>,
}

#[derive(Debug)]
pub struct Outcome {
    pub file: PathBuf,
    pub name: String,
    /// The name under which policies will know its calls.
    pub client: String,
    pub changed: bool,
}

/// Safe to repeat. Whatever the user has added to the entry stays.
pub fn connect(home: &Home, request: &Request) -> Result<Outcome, InstallError> {
    let (client, binary) = (request.client, paths::binary(home));
    if !binary.is_file() {
        return Err(InstallError::NotInstalled(home.root().to_owned()));
    }
    let lock = File::open(home.root()).and_then(|folder| folder.lock().map(|()| folder));
    let _lock = lock.map_err(failed("lock", home.root()))?;

    let path = client.config_file().ok_or(InstallError::NoUserFolder)?;
    let mut file = ConfigFile::open(&path, client.syntax())?;
    let old = present_entry(&file, request, home)?;
    let new = entry(request, old.as_ref(), unicode(&binary)?);
    let changed = old.as_ref() != Some(&new);
    if changed {
        file.check_writable()?;
    }
    remember(home, &path, client)?;
    if changed {
        file.document.set(&new);
        // Given an entry that exists, the clients' commands refuse it or drop the user's additions.
        match client.program().filter(|_| old.is_none() && file.is_ordinary()) {
            Some(program) => add_by_command(&program, client, &new, &file)?,
            None => file.save()?,
        }
    }
    Ok(Outcome { file: path, client: client_of(&new).to_owned(), name: new.name, changed })
}

/// A new entry, as a file that holds nothing else would have it.
pub fn snippet(home: &Home, request: &Request) -> Result<String, InstallError> {
    let server = entry(request, None, unicode(&paths::binary(home))?);
    let document = config_file::parse("", request.client.syntax()).map(|mut document| {
        document.set(&server);
        document.to_string()
    });
    Ok(document.unwrap_or_default())
}

pub fn is_connected(home: &Home, client: Client) -> bool {
    let file = client.config_file().and_then(|path| ConfigFile::open(&path, client.syntax()).ok());
    file.is_some_and(|file| file.document.servers().iter().any(|it| runs(it, home)))
}

/// Removes every entry that runs this home's binary. Gives each file that held one, or the reason
/// why it was left as it is.
pub fn disconnect(home: &Home, receipt: &Receipt) -> Vec<Result<PathBuf, InstallError>> {
    let usual = Client::ALL.into_iter().filter_map(|client| Some((client.config_file()?, client)));
    let files: BTreeMap<PathBuf, Client> = usual.chain(receipt.clients.clone()).collect();
    let remove_from = |(path, client): (PathBuf, Client)| {
        // A file that does not name the gateway gets no warning, even if it is invalid.
        if !fs::read(&path)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(paths::PROGRAM))
        {
            return Ok(None);
        }
        let mut file = ConfigFile::open(&path, client.syntax())?;
        let mut ours = file.document.servers();
        ours.retain(|server| runs(server, home));
        if ours.is_empty() {
            return Ok(None);
        }
        ours.iter().for_each(|server| file.document.remove(&server.name));
        file.save().map(|()| Some(path))
    };
    files.into_iter().map(remove_from).filter_map(Result::transpose).collect()
}

/// The gateway's entry, whichever copy of the binary it runs. Another server's is never
/// overwritten, nor is that of a gateway in another home folder.
fn present_entry(
    file: &ConfigFile,
    request: &Request,
    home: &Home,
) -> Result<Option<Server>, InstallError> {
    let is_gateway = |server: &&Server| {
        let command = Path::new(&server.command);
        let root = command.parent().and_then(Path::parent).filter(|_| command.is_absolute());
        let is_installed = root.is_some_and(|root| paths::receipt(&Home::at(root.into())).exists());
        command.ends_with(paths::PROGRAM) && (runs(server, home) || !is_installed)
    };
    let servers = file.document.servers();
    let name = request.name.as_deref().unwrap_or(DEFAULT_NAME);
    let named = servers.iter().find(|server| server.name == name);
    let renamed = || servers.iter().find(is_gateway).filter(|_| request.name.is_none());
    match (named.filter(is_gateway).or_else(renamed), named) {
        (None, Some(_)) => {
            Err(InstallError::NameTaken { path: file.path.clone(), name: name.to_owned() })
        }
        (found, _) => Ok(found.cloned()),
    }
}

/// An old entry keeps its arguments: another `--client` would put it under other rules.
fn entry(request: &Request, old: Option<&Server>, command: &str) -> Server {
    let name = old.map(|old| old.name.as_str()).or(request.name.as_deref()).unwrap_or(DEFAULT_NAME);
    let mut args = match old {
        Some(old) if old.args.first().is_some_and(|first| first == "stdio") => old.args.clone(),
        _ => ["stdio", "--client", request.client.name()].map(String::from).into(),
    };
    // Clients cut long JSON results short, and Codex drops a picture that comes with one.
    let names_format = args.iter().any(|argument| argument.starts_with("--format"));
    if let Some(format) = request.format.or((!names_format).then_some(Format::Text)) {
        args.retain(|argument| !argument.starts_with("--format="));
        match args.iter_mut().skip_while(|argument| *argument != "--format").nth(1) {
            Some(value) => *value = format.to_string(),
            None => args.extend(["--format".to_owned(), format.to_string()]),
        }
    }
    Server { name: name.to_owned(), command: command.to_owned(), args }
}

fn client_of(Server { args, .. }: &Server) -> &str {
    let joined = args.iter().find_map(|argument| argument.strip_prefix("--client="));
    let apart = args.iter().skip_while(|argument| *argument != "--client").nth(1);
    joined.or(apart.map(String::as_str)).unwrap_or("stdio")
}

fn add_by_command(
    program: &Path,
    client: Client,
    server: &Server,
    file: &ConfigFile,
) -> Result<(), InstallError> {
    let mut command = Command::new(program);
    command.args(client.add_arguments(&server.name, &server.command)).args(&server.args);
    let output = command.stdin(Stdio::null()).output().map_err(failed("run", program))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        let said = said.trim().to_owned();
        if !client.owns_its_file() {
            file.restore()?;
        }
        return Err(InstallError::ClientFailed { program: program.to_owned(), said });
    }
    let written = ConfigFile::open(&file.path, client.syntax());
    let is_added = written.is_ok_and(|written| written.document.servers().contains(server));
    // Codex and Gemini CLI write the whole file anew, which can cost it comments or its layout.
    match is_added && (client.owns_its_file() || file.has_kept_every_line()) {
        true => file.restore_permissions(),
        false => file.save(),
    }
}

/// `uninstall` may run without the variable that led to this file.
fn remember(home: &Home, path: &Path, client: Client) -> Result<(), InstallError> {
    // A damaged receipt is left for `setup`, which mends more than the file.
    let Some(mut receipt) = Receipt::load(home)?.filter(|it| it.damage.is_none()) else {
        return Ok(());
    };
    receipt.clients.insert(path.to_owned(), client);
    receipt.to_change(home)?.apply()
}

fn runs(server: &Server, home: &Home) -> bool {
    let command = Path::new(&server.command);
    command.is_absolute() && paths::is_same_file(command, &paths::binary(home))
}
