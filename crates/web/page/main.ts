import { attempt, byId, Choice, hideNotice, onClick } from "./dom";
import { Engine } from "./engine/engine";
import { HuntView } from "./hunt/view";
import { forgetLink, readLink, type Shared } from "./link";
import { PuzzleView } from "./puzzle/view";
import { messageOf } from "./remote";
import { load, save } from "./storage";

const VIEWS = ["see", "hunt"];

async function start(): Promise<void> {
  const engine = await Engine.start();
  const about = await engine.ask("about", {});
  const puzzleView = new PuzzleView(engine, about, openInput);
  const huntView = new HuntView(engine, about, openInput);
  const view = new Choice(byId("view"), showView);
  const puzzle = new Choice(byId("puzzle"), (name) => {
    forgetLink();
    showPuzzle(name);
  });
  let shownPuzzle: string | undefined;

  function showView(name: string): void {
    view.value = name;
    for (const id of VIEWS) byId(id).hidden = id !== view.value;
    save("view", view.value);
  }

  function showPuzzle(name: string): void {
    const chosen = about.puzzles.find((it) => it.name === name) ?? about.puzzles[0];
    if (chosen.name === shownPuzzle) return;
    shownPuzzle = puzzle.value = chosen.name;
    save("puzzle", chosen.name);
    puzzleView.setPuzzle(chosen);
    huntView.setPuzzle(chosen);
  }

  function openInput(shared: Shared): void {
    showPuzzle(shared.puzzle);
    showView("see");
    puzzleView.open(shared.input, shared.case);
    puzzleView.showAnswer();
    scrollTo(0, 0);
    puzzleView.focus();
  }

  async function openLink(): Promise<void> {
    const shared = await readLink(about.max_bytes);
    if (!shared) return;
    if (!about.puzzles.some(({ name }) => name === shared.puzzle)) {
      throw new Error("This link is for a puzzle that this page does not have.");
    }
    showPuzzle(shared.puzzle);
    showView("see");
    puzzleView.borrow(shared);
  }

  puzzle.fill(about.puzzles.map(({ name, guide }) => ({ value: name, label: guide.title })));
  showPuzzle(load("puzzle") ?? "");
  showView(load("view") ?? "see");
  byId("loading").hidden = true;
  byId("choices").hidden = false;
  addEventListener("hashchange", () => attempt(openLink));
  attempt(openLink);
}

onClick("notice-close", hideNotice);
byId("choices").addEventListener("change", hideNotice, { capture: true });
start().catch((error: unknown) => {
  byId("loading").textContent =
    `The page could not start: ${messageOf(error)}. Reload it. It must come from a web server, and ` +
    "needs a browser from 2023 or later.";
});
