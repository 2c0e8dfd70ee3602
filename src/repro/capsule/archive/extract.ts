import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { errorCode } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import type { Artifact } from "../records.ts";
import { artifactFile } from "./layout.ts";

/**
 * Writes the added files into a new folder, and gives their paths. Of a sender's path only the last name is used, so a
 * capsule can lay out no `.git` folder or other tree of its own choosing.
 */
export function extract(artifacts: readonly Artifact[], from: string, argument: string): string[] {
  const texts = artifacts.flatMap((one) => (one.text === undefined ? [] : { one, text: one.text }));
  if (texts.length === 0) throw new UsageError("not-found", "This capsule holds no added file to extract.");
  try {
    mkdirSync(resolve(from, argument));
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    throw new UsageError("cannot-write", `"${argument}" exists already. --extract needs the name of a new folder.`);
  }
  return texts.map(({ one, text }) => {
    const folder = join(argument, one.artifact_id);
    const file = join(folder, posix.basename(artifactFile(one)));
    mkdirSync(resolve(from, folder));
    writeFileSync(resolve(from, file), text, { flag: "wx" });
    return file;
  });
}
