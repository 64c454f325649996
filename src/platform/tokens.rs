//! One secret token for each client, each in a file of that client's name.

use std::path::PathBuf;
use std::{fs, io};

use subtle::ConstantTimeEq;

use crate::model::client::ClientName;
use crate::platform::home::{self, Home};

/// The sanitizer knows this prefix, so a token shown on a page is redacted.
const PREFIX: &str = "cbmcp_";

/// Reads the files on every use, so a rotation or revocation takes effect at once.
#[derive(Clone, Debug)]
pub struct Tokens(PathBuf);

impl Tokens {
    pub fn new(home: &Home) -> Self {
        Self(home.tokens())
    }

    /// The file holds the token alone, without a line end, so another program can refer to it.
    pub fn path(&self, client: &ClientName) -> PathBuf {
        self.0.join(client.as_str())
    }

    pub fn get_or_create(&self, client: &ClientName) -> io::Result<String> {
        // Two commands that start together must not each make a token.
        home::create_private_dir(&self.0)?;
        let folder = fs::File::open(&self.0)?;
        folder.lock()?;
        match self.get(client) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.rotate(client),
            result => result,
        }
    }

    pub fn rotate(&self, client: &ClientName) -> io::Result<String> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        let token = format!("{PREFIX}{}", hex::encode(secret));
        home::write_atomically(&self.path(client), token.as_bytes())?;
        Ok(token)
    }

    pub fn revoke(&self, client: &ClientName) -> io::Result<()> {
        fs::remove_file(self.path(client))
    }

    pub fn clients(&self) -> Vec<ClientName> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut clients: Vec<ClientName> =
            entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        clients.sort();
        clients
    }

    pub fn identify(&self, presented: &[u8]) -> Option<ClientName> {
        self.clients().into_iter().find(|client| {
            self.get(client).is_ok_and(|token| token.as_bytes().ct_eq(presented).into())
        })
    }

    fn get(&self, client: &ClientName) -> io::Result<String> {
        match fs::read_to_string(self.path(client))?.trim() {
            "" => Err(io::ErrorKind::NotFound.into()),
            token => Ok(token.to_owned()),
        }
    }
}
