//! Reads the log's lines in order, across files, while a writer appends and rotates.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::PathBuf;

use super::folder::Segment;

pub struct Reader {
    folder: PathBuf,
    current: Option<Position>,
}

pub struct Line {
    /// Without the line end.
    pub bytes: Vec<u8>,
    /// The file's name and the line's number.
    pub place: String,
}

impl Reader {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, current: None }
    }

    /// None at the present end of the log; a later call may find more.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            if let Some(line) = self.read(false)? {
                return Ok(Some(line));
            }
            let after = self.current.as_ref().map(|position| &position.segment);
            let mut segments = Segment::list(&self.folder)?.into_iter();
            let Some(segment) = segments.find(|segment| Some(segment) > after) else {
                return Ok(None);
            };
            // The writer may have added to this file just before it began the next.
            if let Some(line) = self.read(true)? {
                return Ok(Some(line));
            }
            match File::open(&segment.path) {
                Ok(file) => {
                    let file = BufReader::with_capacity(64 << 10, file);
                    self.current = Some(Position { segment, file, offset: 0, line: 0 });
                }
                // Rotation has deleted the file.
                Err(_) if !segment.path.exists() && !segment.path.is_symlink() => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Whether the newest file, read to its end, stops in the middle of a record.
    pub fn ends_torn(&self) -> io::Result<bool> {
        let Some(position) = &self.current else { return Ok(false) };
        Ok(position.file.get_ref().metadata()?.len() > position.offset)
    }

    /// Until a file is `closed`, an unfinished last line may yet be completed or cut off.
    fn read(&mut self, closed: bool) -> io::Result<Option<Line>> {
        let Some(position) = &mut self.current else { return Ok(None) };
        let mut bytes = Vec::new();
        let length = position.file.read_until(b'\n', &mut bytes)?;
        let whole = bytes.pop_if(|byte| *byte == b'\n').is_some();
        if length == 0 || !(whole || closed) {
            position.file.seek(SeekFrom::Start(position.offset))?;
            return Ok(None);
        }
        position.offset += length as u64;
        position.line += 1;
        let name = position.segment.path.file_name().unwrap_or_default().display();
        Ok(Some(Line { bytes, place: format!("{name}:{}", position.line) }))
    }
}

struct Position {
    segment: Segment,
    file: BufReader<File>,
    offset: u64,
    line: usize,
}
