// Runs a compiled C or C++ program. Each run is a new instance, with new memory.

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

import type { End, Run } from "../engine/calls";
import { messageOf, serve } from "../remote";
import { Ended, Streams } from "./streams";

interface Program {
  module: WebAssembly.Module;
  stackBytes: number;
}

interface Exports {
  memory: WebAssembly.Memory;
  _start: () => unknown;
  __stack_pointer: WebAssembly.Global;
}

/** Output to a terminal would be written line by line, and the judge's is not. */
class Pipe extends ConsoleStdout {
  override fd_fdstat_get() {
    const { ret, fdstat } = super.fd_fdstat_get();
    if (fdstat) fdstat.fs_filetype = 0;
    return { ret, fdstat };
  }
}

let program: Program | undefined;

const functions = {
  load(loaded: Program): void {
    program = loaded;
  },

  async run({ input }: { input: string }): Promise<Run> {
    if (!program) throw new Error("no program is loaded");
    const streams = new Streams();
    const stdin = new OpenFile(new File(new TextEncoder().encode(input), { readonly: true }));
    const stdout = new Pipe((it) => streams.write("stdout", it));
    const stderr = new Pipe((it) => streams.write("stderr", it));
    const devices = new PreopenDirectory("/dev", new Map([["stdin", stdin.file]]));
    const wasi = new WASI(
      ["main"],
      [],
      [stdin, stdout, stderr, new PreopenDirectory(".", new Map()), devices],
      { debug: false },
    );

    const instance = await WebAssembly.instantiate(program.module, {
      wasi_snapshot_preview1: wasi.wasiImport,
    });
    const exports = instance.exports as unknown as Exports;
    const memoryAtStart = exports.memory.buffer.byteLength;
    let end: End;
    try {
      end = { exit: wasi.start({ exports }) };
    } catch (error) {
      // The stack lies first in memory, and grows down. So its pointer wraps round when it is full.
      const isStackFull = Number(exports.__stack_pointer.value) >>> 0 > program.stackBytes;
      if (error instanceof Ended) end = error.end;
      else end = isStackFull ? "full_stack" : { trap: messageOf(error) };
    }
    streams.hasReadInput = stdin.file_pos > 0;
    return streams.finish(end, exports.memory.buffer.byteLength - memoryAtStart);
  },
};

export type WasiWorker = typeof functions;
serve(functions);
