// What the page can ask of the Rust crates. The other side is `src/lib.rs`.

export interface Calls {
  about: [object, About];
  generate: [
    { puzzle: string; family?: string; rows?: number; cols?: number; seed: string },
    string,
  ];
  edit: [{ puzzle: string; input: string; case: number; change: Change }, string];

  read: [{ desk: Desk; puzzle: string; input: string }, Reading];
  select: [{ desk: Desk; case: number }, { tours: Tour[]; story: string }];
  /** Gives nothing while no case is selected. */
  shoot: [{ desk: Desk; scene: Scene; camera: Camera }, Shot | null];
  /** Gives the reason, if the command is not possible. */
  play: [{ desk: Desk; command: Command }, string | null];
  export: [{ desk: Desk; bare: boolean }, string];

  guess: [{ source: string; file_name?: string }, [Language, ...Language[]]];
  support: [{ language: Language; puzzle: string }, { recipe: Recipe } | { missing: Report }];
  repair: [{ source: string; output: string }, { source: string; notes: string[] } | null];
  compiled: [
    { puzzle: string; source: string; builds: Build[] },
    { messages: Message[]; failure: Report | null },
  ];

  start_hunt: [HuntStart, null];
  step: [{ run?: Run }, Step];
  stop: [object, Report];
}

export type Desk = "puzzle" | "counterexample";

export interface About {
  puzzles: [Puzzle, ...Puzzle[]];
  languages: { id: Language; name: string }[];
  max_bytes: number;
  limits: string;
}

export interface Puzzle {
  name: string;
  number: string;
  guide: { title: string; rules: string[]; format: string; tapping: string; brushes: Brush[] };
  families: { name: string; about: string }[];
  /** Names for `example`. */
  examples: { input: string; program: string };
  too_large: string;
}

export interface Brush {
  name: string;
  symbols: string;
}

export interface Size {
  rows: number;
  cols: number;
}

export interface Spot {
  row: number;
  col: number;
}

export interface Reading {
  cases: (Size & { answer: string })[];
  messages: Message[];
  other_puzzle: string | null;
}

export interface Message {
  is_error: boolean;
  text: string;
  place: [line: number, column: number] | null;
}

export interface Tour {
  name: string;
  last: number;
}

export type Change = { paint: { cells: Spot[]; symbol: string } } | { resize: Size };
export type Scene = "answer" | "game" | { step: { tour: number; step: number } };
export type Direction = "up" | "down" | "left" | "right";
export type Command = Direction | "undo" | "restart" | { tap: Spot };

export interface Camera {
  width: number;
  height: number;
  left: number;
  top: number;
  cell: number;
}

export interface Shot {
  title: string;
  notes: string[];
  picture: string;
  legend: { picture: string; meaning: string }[];
  focus: Spot | null;
}

export type Language = "cpp" | "c" | "python" | "java" | "kotlin" | "javascript" | "rust" | "other";

export interface Recipe {
  toolchain: "clang" | "python";
  file_name: string;
  compiler: "clang" | "clang++";
  arguments: string[];
  memory_bytes: number;
  stack_bytes: number;
  local_command: string;
}

export interface Build {
  language: Language;
  output: string;
  has_worked: boolean;
}

export interface HuntStart {
  puzzle: string;
  language: Language;
  source: string;
  warnings: string;
  seed: string;
  earlier: string[];
}

export type Step =
  | { kind: "run"; input: string; seconds: number; activity: string; done: number | null }
  | { kind: "done"; report: Report };

export type End =
  { exit: number } | { trap: string } | "full_stack" | "out_of_time" | "too_much_output";

export interface Run {
  end: End;
  stdout: string;
  stderr: string;
  seconds: number;
  has_read_input: boolean;
  growth: number;
}

export interface Report {
  verdict: "passed" | "failed" | "open";
  headline: string;
  hints: string[];
  notes: string[];
  counterexample: Counterexample | null;
  compiler_output: string | null;
  local_command: string;
}

export interface Counterexample {
  input: string;
  expected: string;
  output: string;
  errors: string;
  case: number;
}
