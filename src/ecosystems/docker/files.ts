import type { Folder } from "../../project/folder.ts";
import { STACK_ROWS } from "../rows.ts";

/** In Compose's order of preference. Below the root, a Dockerfile counts only where a Compose file builds from it. */
export const COMPOSE_FILES = STACK_ROWS.docker?.markers ?? [];
export const DOCKERFILES = STACK_ROWS.docker?.pins ?? [];

/** How a checkout names the template of a file that each person makes for themselves. */
export const TEMPLATE_ENDINGS = [".example", ".sample", ".template", ".dist"];

/** The file that `path` is to be copied from. */
export function templateOf(base: Folder, path: string): string | undefined {
  return TEMPLATE_ENDINGS.map((ending) => path + ending).find((one) => base.has(one));
}
