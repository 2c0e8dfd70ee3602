/** `My.Pkg`, `my-pkg` and `my_pkg` are one package. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
