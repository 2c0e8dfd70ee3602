import type { Folder } from "../../project/folder.ts";
import { templateOf } from "../../project/templates.ts";
import { run } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { lostPath } from "../shared/lost-paths.ts";

/** Findings name it as it is `written`, since what that expands to may come from .env. */
export function missingFile(base: Folder, path: string, written: string, source: Evidence, purpose?: string): LostPath {
  const template = templateOf(base, path);
  const from = template && base.nameOf(template);
  const remedy = from && {
    hint: `Copy ${from} and fill it in.`,
    fix: run(sh`cp ${from} ${base.nameOf(path)}`, "checkout"),
  };
  return { ...lostPath("docker/file-missing", base, path, source, { purpose, ...remedy }), name: written };
}
