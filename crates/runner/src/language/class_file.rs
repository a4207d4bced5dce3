//! Finding the class that has `main`, among those that `javac` wrote.
//!
//! The format is in chapter 4 of the Java Virtual Machine Specification.

use std::fs;
use std::path::Path;

const ACC_STATIC: usize = 0x0008;

/// The forms of `main`, from the least usual. Only newer JVMs take the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    Other,
    StaticWithArguments,
}

/// The full name of the class to run. Of several, the one called `preferred` wins.
pub(super) fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let mut found = Vec::new();
    collect(folder, "", &mut found);
    let best = found.into_iter().max_by_key(|(name, main)| {
        let is_preferred = name.rsplit('.').next() == Some(preferred);
        (*main, is_preferred, !name.contains('$'), name.clone())
    });
    best.map(|(name, _)| name)
}

fn collect(folder: &Path, package: &str, found: &mut Vec<(String, Main)>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            collect(&path, &format!("{name}."), found);
        } else if let Some(main) = fs::read(&path).ok().and_then(|class| main_method(&class)) {
            found.push((name, main));
        }
    }
}

fn main_method(class: &[u8]) -> Option<Main> {
    let mut reader = Reader(class);
    reader.take(8)?; // The magic number and the version.
    let texts = reader.constants()?;
    reader.take(6)?; // The flags, the class and its superclass.
    let interfaces = reader.number(2)?;
    reader.take(2 * interfaces)?;
    let (_fields, methods) = (reader.members(&texts)?, reader.members(&texts)?);

    let mains = methods.iter().filter(|method| method.name == b"main");
    let forms = mains.filter_map(|method| match method.descriptor {
        b"([Ljava/lang/String;)V" if method.is_static => Some(Main::StaticWithArguments),
        b"([Ljava/lang/String;)V" | b"()V" => Some(Main::Other),
        _ => None,
    });
    forms.max()
}

/// A field or a method.
struct Member<'a> {
    is_static: bool,
    name: &'a [u8],
    descriptor: &'a [u8],
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    /// A big-endian number of `len` bytes.
    fn number(&mut self, len: usize) -> Option<usize> {
        Some(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// The bytes of each entry of the constant pool, which counts from 1.
    fn constants(&mut self) -> Option<Vec<&'a [u8]>> {
        let (count, mut constants) = (self.number(2)?, vec![&[][..]]);
        while constants.len() < count {
            let len = match self.number(1)? {
                1 => self.number(2)?,
                // A `long` or a `double` counts as two entries.
                5 | 6 => {
                    constants.push(&[]);
                    8
                }
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                _ => return None,
            };
            constants.push(self.take(len)?);
        }
        Some(constants)
    }

    fn members(&mut self, texts: &[&'a [u8]]) -> Option<Vec<Member<'a>>> {
        (0..self.number(2)?).map(|_| self.member(texts)).collect()
    }

    fn member(&mut self, texts: &[&'a [u8]]) -> Option<Member<'a>> {
        let is_static = self.number(2)? & ACC_STATIC != 0;
        let (name, descriptor) = (texts.get(self.number(2)?)?, texts.get(self.number(2)?)?);
        for _attribute in 0..self.number(2)? {
            let (_name, len) = (self.number(2)?, self.number(4)?);
            self.take(len)?;
        }
        Some(Member { is_static, name, descriptor })
    }
}
