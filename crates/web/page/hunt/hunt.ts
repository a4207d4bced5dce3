// One press of the button: build the program, and make the runs that the engine asks for.

import type { Language, Message, Report, Study } from "../engine/calls";
import type { Engine } from "../engine/engine";
import { messageOf } from "../remote";
import { build, LoadError, type Built, type ShowProgress } from "../toolchain/build";
import type { Program } from "../toolchain/program";

export interface Job {
  puzzle: string;
  /** The languages that the program may be in, the likeliest first. */
  languages: [Language, ...Language[]];
  source: string;
  seed: string;
  earlier: string[];
  signal: AbortSignal;
  show: ShowProgress;
  /** Called with the compiler's errors and warnings. */
  onCompiled: (messages: Message[]) => void;
}

export interface Result extends Report {
  /** All that a compiler said of a program that does not compile. */
  compilerOutput?: string;
  canRetry?: boolean;
}

const OTHER_COMPILER =
  "This page has Clang, and the judge has GCC. If the program compiles on your own machine, run the command below.";

export async function hunt(engine: Engine, job: Job): Promise<Result> {
  const { local_command, toolchain } = await engine.ask("recipe", {
    language: job.languages[0],
    puzzle: job.puzzle,
  });
  const open = (headline: string, ...hints: string[]): Result => ({
    verdict: "open",
    headline,
    hints,
    notes: [],
    counterexample: null,
    local_command,
  });
  if (toolchain === null) {
    return open(
      "This language does not run in a browser.",
      "The page runs C, C++ and Python. The command below runs yours.",
    );
  }
  try {
    const { language, built, study } = await buildInBestLanguage(engine, job, toolchain);
    job.onCompiled(study.messages);
    if (built.program) return await runAll(engine, job, built.program, language, built.messages);
    const failure: Result = study.excuse
      ? open("This program cannot be built in a browser.", study.excuse)
      : {
          ...open("The program does not compile."),
          verdict: "failed",
          notes: toolchain === "clang" ? [OTHER_COMPILER] : [],
        };
    return { ...failure, compilerOutput: built.messages };
  } catch (error) {
    if (job.signal.aborted) return open("Stopped before the program was run.");
    const headline =
      error instanceof LoadError ? "The download failed." : "The page could not go on.";
    return { ...open(headline, messageOf(error)), canRetry: true };
  }
}

/** The first language in which the program compiles, or else the one with the fewest errors. */
async function buildInBestLanguage(engine: Engine, job: Job, toolchain: "clang" | "python") {
  const { puzzle, source, signal, show } = job;
  const buildAs = async (
    language: Language,
  ): Promise<{ language: Language; built: Built; study: Study }> => {
    const recipe = await engine.ask("recipe", { language, puzzle });
    const built = await build(toolchain, { source, recipe, signal, show });
    return {
      language,
      built,
      study: await engine.ask("compiled", { language, source, messages: built.messages }),
    };
  };
  const errors = ({ messages }: Study) => messages.filter((message) => message.is_error).length;
  const [first, ...others] = job.languages;
  let best = await buildAs(first);
  for (const language of others) {
    if (best.built.program) break;
    const other = await buildAs(language);
    if (other.built.program || errors(other.study) < errors(best.study)) best = other;
  }
  return best;
}

async function runAll(
  engine: Engine,
  job: Job,
  program: Program,
  language: Language,
  warnings: string,
): Promise<Report> {
  const { puzzle, source, seed, earlier, signal, show } = job;
  await engine.ask("start_hunt", { puzzle, language, source, warnings, seed, earlier });
  let step = await engine.ask("step", {});
  while (step.kind === "run") {
    show(step.activity, step.done);
    const run = await program.run(step.input, step.seconds).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!run) return engine.ask("stop", {});
    step = await engine.ask("step", { run });
  }
  return step.report;
}
