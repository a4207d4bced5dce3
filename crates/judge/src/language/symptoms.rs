//! What runtimes, sanitizers and browsers say when a program fails.

/// A kind of failure that has words of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// It was refused memory.
    OutOfMemory,
    /// Its calls filled the stack.
    FullStack,
    /// Its calls reached a limit that it could have raised.
    RecursionLimit,
    /// It tried to open a file that is not there.
    MissingFile,
    /// The system refused it a file or a socket.
    Denied,
    /// A thread ended by an exception, which can leave the exit code at 0.
    DeadThread,
    /// Any fault. These words are on the line that names it.
    Fault,
}

impl Symptom {
    /// Whether `text` shows it.
    pub fn is_in(self, text: &str) -> bool {
        self.phrases().iter().any(|phrase| text.contains(phrase))
    }

    fn phrases(self) -> &'static [&'static str] {
        match self {
            Self::OutOfMemory => &[
                "bad_alloc",
                "\nMemoryError",
                "java.lang.OutOfMemoryError",
                "JavaScript heap out of memory",
                "Fatal JavaScript out of memory",
                "RangeError: Array buffer allocation failed",
                "memory allocation of ",
            ],
            Self::FullStack => &[
                "AddressSanitizer: stack-overflow",
                "java.lang.StackOverflowError",
                "has overflowed its stack",
                "Maximum call stack",
                "too much recursion",
                "call stack exhausted",
                "Stack overflow (used",
            ],
            Self::RecursionLimit => &["RecursionError"],
            Self::MissingFile => &["FileNotFound", "NoSuchFile", "No such file", "ENOENT"],
            Self::Denied => &["Permission denied", "PermissionDenied", "EACCES", "AccessDenied"],
            Self::DeadThread => &["Exception in thread "],
            Self::Fault => &[
                "ERROR: ",
                "runtime error: ",
                "Exception in thread",
                "Traceback (most recent call last)",
                "panicked at",
                "terminate called",
                "Assertion",
                "Error: ",
            ],
        }
    }
}
