//! Turns byte streams into a [`Pipe`] of native-messaging frames.

use std::os::fd::AsFd;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::unix::pipe;
use tokio::sync::mpsc;
use tokio_util::codec::{FramedRead, FramedWrite};

use crate::browser::Pipe;
use crate::wire::frame;

/// The pipe to Chrome. Nothing else may write to stdout.
pub fn stdio() -> Pipe {
    // Chrome gives real pipes, which need no helper thread and so answer sooner.
    let reader =
        std::io::stdin().as_fd().try_clone_to_owned().and_then(pipe::Receiver::from_owned_fd);
    let writer =
        std::io::stdout().as_fd().try_clone_to_owned().and_then(pipe::Sender::from_owned_fd);
    match (reader, writer) {
        (Ok(reader), Ok(writer)) => framed(reader, writer),
        (Ok(reader), Err(_)) => framed(reader, tokio::io::stdout()),
        (Err(_), Ok(writer)) => framed(tokio::io::stdin(), writer),
        (Err(_), Err(_)) => framed(tokio::io::stdin(), tokio::io::stdout()),
    }
}

pub fn framed(
    reader: impl AsyncRead + Unpin + Send + 'static,
    writer: impl AsyncWrite + Unpin + Send + 'static,
) -> Pipe {
    let (arrived, incoming) = mpsc::channel(16);
    let (outgoing, mut leaving) = mpsc::unbounded_channel::<bytes::Bytes>();
    tokio::spawn(async move {
        let mut frames = FramedRead::new(reader, frame::codec());
        while let Some(frame) = frames.next().await {
            let Ok(frame) = frame.inspect_err(|error| tracing::warn!(%error, "a pipe broke"))
            else {
                break;
            };
            // The buffer would otherwise keep the size of the largest page ever read.
            if frame.len() > frame::MAX_TO_CHROME {
                *frames.read_buffer_mut() = frames.read_buffer().as_ref().into();
            }
            if arrived.send(frame.freeze()).await.is_err() {
                break;
            }
        }
    });
    tokio::spawn(async move {
        let mut frames = FramedWrite::new(writer, frame::codec());
        while let Some(frame) = leaving.recv().await {
            if frames.send(frame).await.is_err() {
                break;
            }
        }
    });
    Pipe { outgoing, incoming }
}
