// The parts of Emscripten's runtime, inside Pyodide, that the page uses. Pyodide gives them no types,
// so its version is pinned, and the browser tests must pass before it is raised.

export interface Emscripten {
  FS: FileSystem;
  HEAPU8: Uint8Array;
  ExitStatus: new () => { status: number };
  _PyRun_SimpleString(code: number): number;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  runtimeKeepalivePush(): void;
}

type Transfer = (
  stream: object,
  memory: Int8Array,
  offset: number,
  length: number,
  position: number,
) => number;

export interface FileSystem {
  streams: (object | null)[];
  filesystems: { MEMFS: object };
  open(path: string, mode: "r" | "w"): { stream_ops: { read: Transfer } };
  close(stream: object): void;
  writeFile(path: string, text: string): void;
  unlink(path: string): void;
  chdir(path: string): void;
  mount(system: object, options: object, path: string): void;
  unmount(path: string): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: { write: Transfer }): void;
  mkdev(path: string, device: number): void;
}
