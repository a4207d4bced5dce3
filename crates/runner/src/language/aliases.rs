//! Making messages name the user's file, and not our copy of it.

use std::ffi::OsStr;

/// Our names for the source, each with the user's name for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Vec<Alias>);

#[derive(Clone, Debug)]
struct Alias {
    ours: String,
    theirs: String,
}

impl Aliases {
    pub(super) fn with(mut self, ours: impl AsRef<OsStr>, theirs: impl AsRef<OsStr>) -> Self {
        let [ours, theirs] =
            [ours.as_ref(), theirs.as_ref()].map(|name| name.to_string_lossy().into_owned());
        self.0.push(Alias { ours, theirs });
        self
    }

    /// `text` with the user's names in place of ours. Bytes that are not UTF-8 stay as they are.
    pub(crate) fn restore(&self, text: Vec<u8>) -> Vec<u8> {
        self.0.iter().fold(text, |text, Alias { ours, theirs }| {
            let mut restored = Vec::with_capacity(text.len());
            for chunk in text.utf8_chunks() {
                restored.extend(chunk.valid().replace(ours, theirs).as_bytes());
                restored.extend(chunk.invalid());
            }
            restored
        })
    }
}
