import { download, fileNamed } from "../assets";
import { Remote } from "../remote";
import type { Calls } from "./calls";
import type { EngineWorker } from "./engine.worker";

/** The Rust crates, in a worker of their own. Calls are answered in the order in which they are made. */
export class Engine {
  private constructor(private readonly remote: Remote<EngineWorker>) {}

  static async start(): Promise<Engine> {
    const files = await download("engine");
    const remote = new Remote<EngineWorker>(fileNamed(files, "engine.worker.js"));
    await remote.call("load", fileNamed(files, "engine_bg.wasm"));
    return new Engine(remote);
  }

  /** A refusal is thrown, as an error whose message is meant for the user. */
  async ask<Name extends keyof Calls>(
    call: Name,
    request: Calls[Name][0],
  ): Promise<Calls[Name][1]> {
    const reply = await this.remote.call("ask", { [call]: request });
    if ("refusal" in reply) throw new Error(reply.refusal);
    return reply.value as Calls[Name][1];
  }
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}
