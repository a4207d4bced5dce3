// Runs a Python program.
//
// Python takes seconds to start, so it starts once, and its memory is then copied. Each run goes on to
// the interpreter's real end, and the copy is put back after it. So nothing lasts from run to run: not
// globals, not changes to modules, and not the recursion limit.

import { provide } from "./offline";

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import { fileNamed, type Files } from "../assets";
import type { End, Recipe, Run } from "../engine/calls";
import { messageOf, serve } from "../remote";
import type { Emscripten } from "./emscripten";
import harness from "./harness.py";
import { PythonFiles, type SourceFile } from "./python-files";
import { Ended, Streams } from "./streams";

const SIGALRM = 14;

/** Python asks for signals very often, so only one time in this many looks at the clock. */
const POLLS_FOR_ONE_LOOK = 200;

class Interpreter {
  private readonly files: PythonFiles;
  private readonly memory: Uint8Array;
  private readonly stack: number;
  private streams = new Streams();
  private secondsAllowed = Infinity;

  constructor(
    private readonly module: Emscripten,
    program: SourceFile,
  ) {
    this.files = new PythonFiles(module.FS, program, () => this.streams);
    module.FS.writeFile("/gridsolve_harness.py", harness);
    this.files.reset("");
    // Otherwise `exit` would shut down the JavaScript side too.
    module.runtimeKeepalivePush();
    const prepare = `import sys; sys.path.append("/"); import gridsolve_harness as harness; harness.prepare("${program.name}")`;
    if (this.execute(prepare) !== 0) throw new Error(this.streams.finish({ exit: 1 }).stderr);
    this.memory = module.HEAPU8.slice();
    this.stack = module.stackSave();
  }

  /** Calls a function of the harness. */
  run(name: "check" | "run", input: string, seconds: number): Run {
    this.files.reset(input);
    this.streams = new Streams();
    this.secondsAllowed = seconds;
    const end = this.endOf(`harness.${name}()`);
    const run = this.streams.finish(this.isOutOfTime() ? "out_of_time" : end);
    this.module.HEAPU8.set(this.memory);
    this.module.stackRestore(this.stack);
    return run;
  }

  isOutOfTime(): boolean {
    return this.streams.seconds > this.secondsAllowed;
  }

  private endOf(code: string): End {
    try {
      // The harness always exits, unless it has failed itself.
      this.execute(code);
      return { exit: 1 };
    } catch (error) {
      if (error instanceof this.module.ExitStatus) return { exit: error.status };
      return error instanceof Ended ? error.end : { trap: messageOf(error) };
    }
  }

  private execute(code: string): number {
    return this.module._PyRun_SimpleString(this.module.stringToNewUTF8(code));
  }
}

/** Python then raises `MemoryError`, before the browser closes the page. */
function limitMemory(bytes: number): void {
  const { prototype } = WebAssembly.Memory;
  const grow = Reflect.get(prototype, "grow");
  prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * 65536 > bytes) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

let interpreter: Interpreter | undefined;

const functions = {
  /** Starts Python, and checks the program's syntax. */
  async load({
    files,
    source,
    recipe,
  }: {
    files: Files;
    source: string;
    recipe: Recipe;
  }): Promise<Run> {
    provide(files);
    limitMemory(recipe.memory_bytes);
    const pyodide = await loadPyodide({
      indexURL: "toolchain:/",
      createPyodideModule,
      lockFileContents: await fileNamed(files, "pyodide-lock.json").text(),
      jsglobals: {},
      env: { PYTHONINSPECT: "" },
    });
    // Memory that threads share needs special headers, so the signal is worked out when it is read.
    let polls = 0;
    const signal = () =>
      ++polls % POLLS_FOR_ONE_LOOK === 0 && interpreter?.isOutOfTime() ? SIGALRM : 0;
    pyodide.setInterruptBuffer(
      Object.defineProperty({}, 0, { get: signal, set: () => undefined }) as Int32Array,
    );
    interpreter = new Interpreter((pyodide as unknown as { _module: Emscripten })._module, {
      name: recipe.file_name,
      text: source,
    });
    return interpreter.run("check", "", Infinity);
  },

  run({ input, seconds }: { input: string; seconds: number }): Run {
    if (!interpreter) throw new Error("no program is loaded");
    return interpreter.run("run", input, seconds);
  },
};

export type PythonWorker = typeof functions;
serve(functions);
