//! The wasm module behind the gridsolve page.
//!
//! The page sends each request to [`Engine::call`] as JSON, and shows what comes back. Their shapes are
//! in `page/engine/calls.ts`. This crate adds to the workbench only what is special about a browser:
//! its limits, and how its compilers are called.

mod about;
mod compiler;
mod desk;
mod hunt;
mod inputs;
mod language;
mod report;

use gridsolve_workbench::explain::Camera;
use gridsolve_workbench::view::{Command, Scene};
use gridsolve_workbench::{AnyPuzzle, Diagnostic, puzzles};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use desk::Desk;
use hunt::{Hunt, Run};
use language::Language;

/// What the page asks for.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    About {},
    Generate(inputs::Wish),
    Edit(inputs::Edit),

    Read { desk: DeskName, puzzle: String, input: String },
    Select { desk: DeskName, case: usize },
    Shoot { desk: DeskName, scene: Scene, camera: Camera },
    Play { desk: DeskName, command: Command },
    Export { desk: DeskName, bare: bool },

    Guess { source: String, file_name: Option<String> },
    Support { language: Language, puzzle: String },
    Repair { source: String, output: String },
    Compiled(compiler::Builds),

    StartHunt(hunt::Start),
    Step { run: Option<Run> },
    Stop {},
}

/// Each board on the page has a desk.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum DeskName {
    Puzzle,
    Counterexample,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply<T> {
    Value(T),
    Refusal(String),
}

/// All that the page remembers in Rust.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Engine {
    desks: [Desk; 2],
    hunt: Option<Hunt>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine with nothing open.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a `request` with `{"value": ...}`, or with `{"refusal": "why"}`.
    pub fn call(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(Diagnostic::error);
        request.and_then(|request| self.answer(request)).unwrap_or_else(|refusal| {
            serde_json::to_string(&Reply::<()>::Refusal(refusal.words())).expect("text is JSON")
        })
    }
}

impl Engine {
    fn answer(&mut self, request: Request) -> Result<String, Diagnostic> {
        match request {
            Request::About {} => reply(about::about()),
            Request::Generate(wish) => reply(wish.generate()?),
            Request::Edit(edit) => reply(edit.apply()?),

            Request::Read { desk, puzzle, input } => {
                reply(self.desk(desk).read(puzzle_named(&puzzle)?, &input))
            }
            Request::Select { desk, case } => reply(self.desk(desk).select(case)?),
            Request::Shoot { desk, scene, camera } => {
                reply(self.desk(desk).viewer().ok().map(|viewer| viewer.shoot(scene, camera)))
            }
            Request::Play { desk, command } => reply(self.desk(desk).viewer()?.play(command).err()),
            Request::Export { desk, bare } => reply(self.desk(desk).export(bare)?),

            Request::Guess { source, file_name } => {
                reply(language::guess(&source, file_name.as_deref()))
            }
            Request::Support { language, puzzle } => {
                reply(compiler::support(language, puzzle_named(&puzzle)?))
            }
            Request::Repair { source, output } => reply(compiler::repair(&source, &output)),
            Request::Compiled(builds) => reply(builds.conclude()?),

            Request::StartHunt(start) => {
                self.hunt = Some(Hunt::new(start)?);
                reply(())
            }
            Request::Step { run } => {
                let (hunt, step) = self.take_hunt()?.step(run);
                self.hunt = hunt;
                reply(step)
            }
            Request::Stop {} => reply(self.take_hunt()?.stop()),
        }
    }

    fn desk(&mut self, name: DeskName) -> &mut Desk {
        &mut self.desks[name as usize]
    }

    fn take_hunt(&mut self) -> Result<Hunt, Diagnostic> {
        self.hunt.take().ok_or_else(|| Diagnostic::error("no hunt is under way"))
    }
}

fn reply(value: impl Serialize) -> Result<String, Diagnostic> {
    serde_json::to_string(&Reply::Value(value)).map_err(Diagnostic::error)
}

fn puzzle_named(name: &str) -> Result<&'static dyn AnyPuzzle, Diagnostic> {
    puzzles::named(name).ok_or_else(|| Diagnostic::error(format!("there is no puzzle `{name}`")))
}

/// A seed travels as text, since JavaScript's numbers have only 53 bits.
fn parse_seed(seed: &str) -> Result<u64, Diagnostic> {
    let error =
        || Diagnostic::error(format!("the seed must be a whole number from 0 to {}", u64::MAX));
    seed.trim().parse().map_err(|_| error())
}
