//! The work of the host that holds the lock: the endpoint, the private socket, its own browser.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, UnixListener, UnixStream};
use tokio::time::sleep;

use super::pipe;
use crate::browser::Pipe;
use crate::control::{self, Purpose};
use crate::gateway::Gateway;
use crate::platform::config::Config;
use crate::platform::home::Home;
use crate::platform::tokens::Tokens;
use crate::wire::ui::Problem;
use crate::{VERSION, mcp};

const RETRY: Duration = Duration::from_millis(250);

/// Returns when Chrome closes the port, or when the config changes: the extension then starts a
/// new host, which is simpler than changing a running one and leaves nothing stale.
pub async fn run(home: Home, mut chrome: Pipe) -> io::Result<()> {
    tracing::info!(version = VERSION, "serving");
    let load = || Config::load(&home).map_err(|error| error.to_string());
    let config = load();
    let gateway = Arc::new(Gateway::new(home.clone(), config.clone().unwrap_or_default()));

    fs::remove_file(home.run().join(control::SOCKET)).ok();
    let socket = control::at_socket(&home, |path| UnixListener::bind(path))?;
    tokio::spawn(accept(socket, gateway.clone()));
    match config.clone() {
        Ok(config) => drop(tokio::spawn(listen(gateway.clone(), config, Tokens::new(&home)))),
        Err(what) => gateway
            .set_down(Some(Problem { what, fix: "Correct config.toml and save it.".to_owned() })),
    }

    let config_changed = async {
        while load() == config {
            sleep(3 * RETRY).await;
        }
        tracing::info!("the config changed");
    };
    tokio::select! {
        () = gateway.attend(&mut chrome) => {}
        () = config_changed => {}
    }
    Ok(())
}

/// Waits for the port for as long as another program has it.
async fn listen(gateway: Arc<Gateway>, config: Config, tokens: Tokens) {
    let listener = loop {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, config.port.get())).await {
            Ok(listener) => break listener,
            Err(error) => gateway.set_down(Some(Problem {
                what: match error.kind() {
                    io::ErrorKind::AddrInUse => format!("Another program holds port {}.", config.port),
                    _ => format!("Port {} cannot be opened: {error}.", config.port),
                },
                fix: "Stop that program, or choose another port with `chrome-browser-mcp setup --port N`.".to_owned(),
            })),
        }
        sleep(RETRY).await;
    };
    gateway.set_down(None);
    mcp::serve(listener, gateway, &config, tokens).await;
}

async fn accept(socket: UnixListener, gateway: Arc<Gateway>) {
    loop {
        match socket.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(answer(stream, gateway.clone()))),
            Err(_) => sleep(RETRY).await,
        }
    }
}

async fn answer(stream: UnixStream, gateway: Arc<Gateway>) -> io::Result<()> {
    let (reader, mut writer) = stream.into_split();
    let (mut reader, mut line) = (BufReader::new(reader), String::new());
    (&mut reader).take(256).read_line(&mut line).await?;
    let purpose: Purpose = serde_json::from_str(&line)?;
    if purpose == Purpose::Relay {
        gateway.attend(&mut pipe::framed(reader, writer)).await;
        return Ok(());
    }
    writer.write_all(format!("{}\n", serde_json::to_string(&gateway.report())?).as_bytes()).await?;
    if purpose == Purpose::Reload {
        gateway.reload_extensions();
    }
    Ok(())
}
