//! Python. A copy is run, so that editing the file meanwhile changes nothing.

use std::env;
use std::path::{self, Path, PathBuf};

use super::aliases::Aliases;
use super::{BuildContext, Built};
use crate::Error;
use crate::job::Invocation;

/// Prints the interpreter's path, then compiles the file in memory. Reading it with `tokenize`
/// refuses the same encodings as running it does.
const CHECK: &str = r#"
import sys, tokenize, traceback
print(sys.executable, flush=True)
path = sys.argv[1]
try:
    compile(open(path, "rb").read(), path, "exec")
    tokenize.open(path).read()
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    place = "" if getattr(error, "lineno", None) else path + ": "
    sys.exit(place + "".join(traceback.format_exception_only(type(error), error)))
"#;

/// Runs the script with a recursion limit that it cannot raise far, so that an endless recursion is named
/// before it fills the memory.
const WITH_A_RECURSION_LIMIT: &str = r#"
import runpy, sys
set_limit = sys.setrecursionlimit
sys.setrecursionlimit = lambda limit: set_limit(min(limit, 50_000))
runpy.run_path(sys.argv[1], run_name="__main__")
"#;

/// These would change what a program does, and the judge has none of them. An empty one is not set.
const SETTINGS: [&str; 5] =
    ["PYTHONDEVMODE", "PYTHONINSPECT", "PYTHONOPTIMIZE", "PYTHONUNBUFFERED", "PYTHONWARNINGS"];

pub(super) fn build(build: &BuildContext<'_>) -> Result<Built, Error> {
    let source = build.source;
    let copy = build.write(Path::new("source").join(source.file_name()), &source.bytes)?;
    let check = build.write("check.py", CHECK.as_bytes())?;
    let aliases = Aliases::default().with(&copy, &source.path);
    let check = build.tool().args(["-I", "-X", "utf8", "-W", "ignore"]).arg(check).arg(&copy);
    let python = build.interpreter(check, &aliases)?;

    let question = Invocation::new(&python).args(["-I", "-S", "-X", "utf8"]);
    let question = question.arg(build.write("imports.py", include_bytes!("imports.py"))?);
    let answer = build.ask_if_own(question.arg(&source.path).args(import_folders(&source.path)))?;
    let included = answer.iter().flat_map(|answer| answer.stdout.lines()).map(Into::into).collect();

    // `-B` keeps `__pycache__` from appearing beside an imported file.
    let mut interpreter = Invocation::new(&python).args(["-B", "-X", "utf8"]);
    interpreter = SETTINGS.into_iter().fold(interpreter, |it, name| it.env(name, ""));
    if let Ok(folders) = env::join_paths(import_folders(&source.path)) {
        interpreter = interpreter.env("PYTHONPATH", folders);
    }
    let through = |name, text: &str| {
        build.write(name, text.as_bytes()).map(|script| interpreter.clone().arg(script).arg(&copy))
    };
    let (invocation, waiting) = if build.options.sanitize {
        (through("limited.py", WITH_A_RECURSION_LIMIT)?, None)
    } else {
        let waiting =
            cfg!(unix).then(|| through("source/gridsolve-forking.py", include_str!("forking.py")));
        (interpreter.clone().arg(&copy), waiting.transpose()?)
    };
    Ok(Built {
        invocation,
        waiting,
        aliases,
        included,
        real_tool: Some(python),
        ..Built::default()
    })
}

/// The source's own folder, then the user's `PYTHONPATH`.
fn import_folders(source: &Path) -> Vec<PathBuf> {
    let beside = path::absolute(source).ok().and_then(|path| Some(path.parent()?.to_owned()));
    let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter_map(|folder| path::absolute(folder).ok());
    beside.into_iter().chain(inherited).collect()
}
