import type { Folder } from "./folder.ts";

/** How a checkout names the template of a file that each person makes for themselves. */
export const TEMPLATE_ENDINGS = [".example", ".sample", ".template", ".dist"];

/** The file that `path` is to be copied from. */
export function templateOf(base: Folder, path: string): string | undefined {
  return TEMPLATE_ENDINGS.map((ending) => path + ending).find((one) => base.has(one));
}
