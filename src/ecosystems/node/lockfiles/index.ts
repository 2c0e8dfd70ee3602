import type { Folder } from "../../../project/folder.ts";
import { LOCKFILES, type ManagerName } from "../files.ts";
import { isIn } from "../releases.ts";
import { type Lockfile, MAX_KEY_LENGTH, tableOf } from "./lockfile.ts";
import { npmLockfile } from "./npm.ts";

/** No manager is named as refusing a damaged lockfile: each merges or rewrites it in a plain install. */
const OPTIONS = { isLockfile: true };

/** `undefined` too for bun.lockb, which is binary, and for deno.lock, whose packages go to a shared cache. */
export async function readLockfile(
  folder: Folder,
  manager: ManagerName,
  version: string | undefined,
): Promise<Lockfile | undefined> {
  const isRead = (name: string): boolean => name !== "npm-shrinkwrap.json" || !isIn(version, ">=12");
  const file = folder.matching(LOCKFILES[manager]).find(isRead);
  switch (file) {
    case "npm-shrinkwrap.json":
    case "package-lock.json": {
      const json = folder.json(file, OPTIONS);
      if (Object.keys(tableOf(json?.get("packages").value)).some((path) => path.length > MAX_KEY_LENGTH))
        folder.noteUnchecked(
          folder.nameOf(file),
          `Packages with a path of over ${MAX_KEY_LENGTH} characters are not read.`,
        );
      return json && npmLockfile(json);
    }
    case "pnpm-lock.yaml": {
      const { parsePnpmLock, pnpmLockfile } = await import("./pnpm.ts");
      const yaml = folder.field(file, parsePnpmLock, OPTIONS);
      return yaml && pnpmLockfile(yaml);
    }
    case "yarn.lock": {
      return (await import("./yarn.ts")).readYarnLock(folder, OPTIONS);
    }
    case "bun.lock": {
      const json = folder.jsonc(file, OPTIONS);
      return json && (await import("./bun.ts")).bunLockfile(json);
    }
    default:
      return undefined;
  }
}
