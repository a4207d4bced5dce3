//! A failure of the problem itself.

/// One of a problem's own programs has failed. That is no verdict on the program that is judged.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Which one, and how, in lower case.
    pub message: String,
    /// The input that it was given.
    pub input: Vec<u8>,
    /// What it said.
    pub details: String,
    /// Whether only one program's output has caused it, so that others can still be judged.
    pub concerns_one_program: bool,
}

impl Fault {
    /// One that concerns every program.
    pub fn new(message: String, input: &[u8], details: &str) -> Box<Self> {
        let (input, details) = (input.into(), details.into());
        Box::new(Self { message, input, details, concerns_one_program: false })
    }
}

/// A result, unless the problem is at fault.
pub type Result<T> = std::result::Result<T, Box<Fault>>;
