//! Program files: which ones can be started, how they are linked, and the size of their stack.

use std::fs::File;
use std::io;
use std::os::windows::fs::FileExt;
use std::path::Path;

use crate::job::MIB;

/// What may be left off the name of a program.
pub(crate) const PROGRAM_SUFFIXES: &[&str] = &["", ".exe", ".cmd", ".bat"];

pub(crate) const SEARCHES_CURRENT_FOLDER: bool = true;

/// The stack that a program gets if nobody asks for more.
pub(crate) const USUAL_STACK: u64 = MIB;

/// Another program's copy of GCC's libraries may come first on the `PATH`.
pub(crate) const LIBRARY_FLAGS: &[&str] = &["-static"];

/// SourceFile code, valid as C and as C++, that is built into every solution in those languages.
pub(crate) const PRELUDE: Option<&str> = Some(include_str!("prelude.c"));

/// None, since each linker has its own. See [`enlarge_stack`].
pub(crate) const STACK_LINKER_FLAGS: &[&str] = &[];

pub(crate) const SANITIZER_FLAGS: &[&str] = &[];

pub(crate) fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    // An alias of a Store app is a link that cannot be followed.
    ["exe", "com", "cmd", "bat"].iter().any(|known| extension == *known)
        && path.symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
}

/// The extension has decided already.
pub(crate) fn is_program(_start: &[u8]) -> bool {
    true
}

/// A stack cannot be set at the start. Its size is written in the program's file.
pub(crate) fn allowed_stack(_wanted: u64) -> Option<u64> {
    None
}

/// The stack that the header of a program asks for.
pub(crate) fn fixed_stack(executable: &Path) -> Option<u64> {
    let file = File::open(executable).ok()?;
    read_u32(&file, StackField::of(&file).ok()?.offset).ok().map(u64::from)
}

/// Writes a large stack size into the header of a program, as a linker's flag would.
pub(crate) fn enlarge_stack(executable: &Path) -> io::Result<()> {
    let file = File::options().read(true).write(true).open(executable)?;
    let StackField { offset, has_64_bits } = StackField::of(&file)?;
    // Every thread reserves this much, and a 32-bit program has little address space.
    let size: u32 = if has_64_bits { 1 << 30 } else { 1 << 28 };
    file.seek_write(&size.to_le_bytes(), offset).map(drop)
}

/// Where a program's header has `SizeOfStackReserve`.
struct StackField {
    offset: u64,
    has_64_bits: bool,
}

impl StackField {
    fn of(file: &File) -> io::Result<Self> {
        const HEADER_POINTER: u64 = 0x3c;
        const MAGIC: u64 = 24;
        const SIZE_OF_STACK_RESERVE: u64 = MAGIC + 72;
        const MAGIC_OF_64_BITS: u16 = 0x20b;

        let header = u64::from(read_u32(file, HEADER_POINTER)?);
        let has_64_bits = read_u32(file, header + MAGIC)? as u16 == MAGIC_OF_64_BITS;
        Ok(Self { offset: header + SIZE_OF_STACK_RESERVE, has_64_bits })
    }
}

fn read_u32(file: &File, offset: u64) -> io::Result<u32> {
    let mut bytes = [0; 4];
    file.seek_read(&mut bytes, offset)?;
    Ok(u32::from_le_bytes(bytes))
}
