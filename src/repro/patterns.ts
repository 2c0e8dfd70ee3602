interface Patterns {
  readonly patterns: Readonly<Record<string, string>>;
  /** Patterns that ignore letter case. */
  readonly anyCase?: Readonly<Record<string, string>>;
}

type WithPatterns<Table extends Patterns> = Table & Record<keyof (Table["patterns"] & Table["anyCase"]), RegExp>;

/** A table from `rules/code`, with each of its patterns as a regular expression under the pattern's name. */
export function withPatterns<Table extends Patterns>(table: Table): WithPatterns<Table> {
  const exact = Object.entries(table.patterns).map(([name, source]) => [name, new RegExp(source)]);
  const anyCase = Object.entries(table.anyCase ?? {}).map(([name, source]) => [name, new RegExp(source, "i")]);
  return { ...table, ...Object.fromEntries([...exact, ...anyCase]) };
}
