//! The ways in which this machine might build a program.

use std::path::PathBuf;

use gridsolve_judge::language::c_source::includes_everything;
use gridsolve_judge::language::{Language, Runtime};

use super::jvm;
use crate::command::all_on_path;
use crate::quoted;
use crate::recipe::{Purpose, Recipe};

pub(super) const PYPY: &[&str] = &["pypy3", "pypy"];

/// A compiler or an interpreter, and how to get round a fault that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub(crate) tool: PathBuf,
    pub(super) workaround: Option<Workaround>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Workaround {
    /// The address sanitizer of older Xcode tools never starts on macOS 26.4.
    NoAddressChecks,
    /// The `<filesystem>` of MinGW's GCC 8.1 does not compile. Our `bits/stdc++.h` leaves it out.
    OwnHeader,
    /// For any other fault in the headers of C++17.
    OlderStandard,
}

impl Way {
    /// Every way for `recipe`, best first.
    pub(crate) fn all(recipe: &Recipe) -> Vec<Self> {
        let (language, toolchain) = (recipe.source.language, recipe.source.toolchain);
        let names = if recipe.purpose == Purpose::PyPy { PYPY } else { toolchain.tools };
        let mut tools: Vec<_> = names.iter().flat_map(|name| all_on_path(name.as_ref())).collect();
        tools.extend(jvm::in_java_home(names[0]).filter(|_| language.runtime() == Runtime::Jvm));

        if let Some(tool) = recipe.tool.as_ref().filter(|_| recipe.purpose != Purpose::PyPy) {
            tools = vec![tool.clone()];
        }
        let has_all_headers =
            language == Language::Cpp && includes_everything(&recipe.source.text());
        let workarounds = [
            (None, true),
            (Some(Workaround::NoAddressChecks), recipe.is_sanitized()),
            (Some(Workaround::OwnHeader), has_all_headers),
            (Some(Workaround::OlderStandard), has_all_headers),
        ];
        let (mut ways, mut seen) = (Vec::new(), Vec::new());
        for tool in tools {
            let real = tool.canonicalize().unwrap_or_else(|_| tool.clone());
            if !seen.contains(&real) {
                seen.push(real);
                let useful = workarounds.iter().filter(|(_, is_useful)| *is_useful);
                ways.extend(useful.map(|&(workaround, _)| Self { tool: tool.clone(), workaround }));
            }
        }
        ways
    }

    /// The note for a program that was built in this way, since the usual one did not work.
    pub(crate) fn in_words(&self) -> String {
        let how = match self.workaround {
            None => "",
            Some(Workaround::NoAddressChecks) => ", without the checks of memory access",
            Some(Workaround::OwnHeader) => ", with our own bits/stdc++.h",
            Some(Workaround::OlderStandard) => ", for C++14",
        };
        format!(
            "The usual way to build it fails on this machine, so we used {}{how}.",
            quoted(self.tool.as_os_str())
        )
    }
}
