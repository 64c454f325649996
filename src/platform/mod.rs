//! What the gateway needs from the computer: its home folder and the files in it, clocks and threads.

pub mod config;
pub mod counter;
pub mod deadline;
pub mod home;
pub mod offload;
pub mod sync;
pub mod text_file;
pub mod tokens;
