// The files that a Python program sees. They live outside Python's memory, so they are reset apart.

import type { FileSystem } from "./emscripten";
import type { Streams } from "./streams";

const FOLDER = "/tmp";

/** No device of Emscripten or Pyodide has this major number. */
const DEVICE = 200;

export interface SourceFile {
  name: string;
  text: string;
}

export class PythonFiles {
  constructor(
    private readonly system: FileSystem,
    private readonly program: SourceFile,
    private readonly streams: () => Streams,
  ) {
    // As a plain file, standard input has the size that some programs ask for.
    system.unlink("/dev/stdin");
    (["stdout", "stderr"] as const).forEach((name, index) => {
      const device = system.makedev(DEVICE, index);
      system.registerDevice(device, {
        write(_, memory, offset, length) {
          streams().write(name, new Uint8Array(memory.buffer, offset, length));
          return length;
        },
      });
      system.unlink(`/dev/${name}`);
      system.mkdev(`/dev/${name}`, device);
    });
    system.mount(system.filesystems.MEMFS, {}, FOLDER);
  }

  /** Closes every file, empties the current folder but for the program, and opens the standard streams. */
  reset(input: string): void {
    const { system } = this;
    for (const stream of system.streams) if (stream) system.close(stream);
    system.chdir("/");
    system.unmount(FOLDER);
    system.mount(system.filesystems.MEMFS, {}, FOLDER);
    system.chdir(FOLDER);
    system.writeFile(this.program.name, this.program.text);
    system.writeFile("/dev/stdin", input);

    const stdin = system.open("/dev/stdin", "r");
    const { read } = stdin.stream_ops;
    stdin.stream_ops = {
      ...stdin.stream_ops,
      read: (...transfer) => {
        this.streams().hasReadInput = true;
        return read(...transfer);
      },
    };
    system.open("/dev/stdout", "w");
    system.open("/dev/stderr", "w");
  }
}
