import { basename, dirname, join, resolve } from "node:path";
import { realFiles } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import type { Call } from "../../call.ts";
import { inside, isWithin, portablePath } from "../../files/inside.ts";
import { mapLimited } from "../map-limited.ts";
import { withProgress } from "../progress.ts";
import { type Contents, listContents, memberDigests, sizeOf } from "./contents.ts";
import { RESULTS } from "./location.ts";

export interface NamedPath extends Contents {
  /** As the ledger spells it. */
  readonly path: string;
  /** Of its members. */
  readonly digests: readonly string[];
}

/** Hashes what the arguments name, each once. A link keeps its own name, which is the one that the analysis reads. */
export async function hashNamedPaths(call: Call, root: string, named: readonly string[]): Promise<NamedPath[]> {
  const found = new Map<string, Contents>();
  for (const argument of named) {
    const absolute = fromRoot(root, resolve(call.realFolder, argument));
    const kind = kindOf(root, absolute, argument);
    const contents = await listContents(absolute, kind);
    if (contents.members.length === 0) {
      const links = contents.skipped.length > 0 ? " Links in a folder are not followed: name them one by one." : "";
      throw new UsageError("bad-argument", `The folder "${argument}" holds no regular file.${links}`);
    }
    found.set(portablePath(root, absolute), contents);
  }
  return withProgress(sizeOf([...found.values()]), call, (hashing) =>
    mapLimited([...found], {}, async ([path, one]) => ({ ...one, path, digests: await memberDigests(one, hashing) })),
  );
}

function kindOf(root: string, path: string, argument: string): Contents["kind"] {
  const real = argument === "" ? undefined : realFiles.realPath(path);
  if (real === undefined) throw new UsageError("not-found", `There is no file or folder "${argument}".`);
  const results = inside(root, RESULTS);
  if (isWithin(real, results) || isWithin(results, real)) {
    const relation = isWithin(results, real) ? "is part of" : "holds";
    throw new UsageError("bad-argument", `"${argument}" ${relation} the ledger, which changes with every event.`);
  }
  const kind = realFiles.stat(real)?.kind;
  if (kind === "file") return "file";
  if (kind === "folder") return "tree";
  throw new UsageError("bad-argument", `"${argument}" is neither a regular file nor a folder.`);
}

/** A path that reaches the project through a link, as `$PWD/data` may, is spelled from the project itself. */
function fromRoot(root: string, path: string): string {
  if (isWithin(root, path) || path === dirname(path)) return path;
  return realFiles.realPath(path) === root ? root : join(fromRoot(root, dirname(path)), basename(path));
}
