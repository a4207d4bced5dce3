// A program that is ready to run in a worker.

import type { Run } from "../engine/calls";
import type { Remote } from "../remote";

type Runner = Remote<{ run: (job: { input: string; seconds: number }) => Run | Promise<Run> }>;

export class Program {
  /**
   * `worker` has the program loaded, and `restart` makes another like it. A worker is ended
   * `graceSeconds` after its time is up, if it has not stopped the program by itself.
   */
  constructor(
    private worker: Runner | undefined,
    private readonly restart: () => Promise<Runner>,
    private readonly graceSeconds: number,
  ) {}

  async run(input: string, seconds: number): Promise<Run> {
    const worker = (this.worker ??= await this.restart());
    let timer: number | undefined;
    const timeout = new Promise<undefined>((resolve) => {
      timer = window.setTimeout(resolve, 1000 * (seconds + this.graceSeconds));
    });
    const run = await Promise.race([worker.call("run", { input, seconds }), timeout]).finally(() =>
      clearTimeout(timer),
    );
    if (run) return run;
    worker.close();
    this.worker = undefined;
    return { end: "out_of_time", stdout: "", stderr: "", seconds, has_read_input: true, growth: 0 };
  }
}
