// The standard streams of one run.

import type { End, Run } from "../engine/calls";

/** No answer is nearly this long. */
const MAX_STDOUT = 1 << 20;

/** How much is kept of the start of standard error, and of its end. */
const STDERR_HALF = 1 << 15;

/** Thrown through a program to end it. */
export class Ended extends Error {
  constructor(readonly end: End) {
    super("the program was ended");
  }
}

export class Streams {
  hasReadInput = false;
  private readonly start = performance.now();
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  private stdout = "";
  private stderr = "";

  get seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  write(stream: "stdout" | "stderr", bytes: Uint8Array): void {
    this[stream] += this.decoders[stream].decode(bytes.subarray(0, MAX_STDOUT + 1), {
      stream: true,
    });
    if (this.stdout.length > MAX_STDOUT) throw new Ended("too_much_output");
    if (this.stderr.length > 4 * STDERR_HALF) {
      this.stderr = `${this.stderr.slice(0, STDERR_HALF)}\n...\n${this.stderr.slice(-STDERR_HALF)}`;
    }
  }

  finish(end: End, growth = 0): Run {
    const { stdout, stderr, seconds, hasReadInput } = this;
    return { end, stdout, stderr, seconds, has_read_input: hasReadInput, growth };
  }
}
