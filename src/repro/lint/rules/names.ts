/** `data_path` for `dataPath`, but for its letter case: the tables part words by underscores. */
export function withUnderscores(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1_$2");
}
