//! A job's standard input.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

use crate::os;

/// A file, as a judge gives. Unlike a pipe, it can be mapped, and need not be read to its end.
pub(super) struct StdinFile {
    /// An error waits here until the job is to start, which is when we can reply.
    file: io::Result<File>,
}

impl StdinFile {
    pub(super) fn new(folder: &Path) -> Self {
        Self { file: os::unnamed_file(folder) }
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(bytes)
        {
            self.file = Err(error);
        }
    }

    /// The file, ready to be read from its start.
    pub(super) fn finish(self) -> io::Result<File> {
        let file = self.file?;
        make_unread(&file).map(|()| file)
    }
}

pub(super) fn make_unread(mut file: &File) -> io::Result<()> {
    // Where this fails, the file will count as read, which blames nobody.
    let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    file.rewind()
}

/// Mapping the file, or opening `/dev/stdin` on Linux, moves only its access time, not its offset.
pub(super) fn was_read(mut file: &File) -> bool {
    let accessed = file.metadata().and_then(|metadata| metadata.accessed());
    file.stream_position().ok() != Some(0) || accessed.ok() != Some(SystemTime::UNIX_EPOCH)
}
