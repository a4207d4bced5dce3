/** The build puts the files of the repository's `examples` here, by name. */
declare const EXAMPLES: Partial<Record<string, string>>;

export function example(name: string): string {
  return EXAMPLES[name] ?? "";
}
