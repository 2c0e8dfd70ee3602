import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";

export const MANAGERS = ["pnpm", "yarn", "bun", "npm", "deno"] as const;
export type ManagerName = (typeof MANAGERS)[number];

/** Each manager's lockfiles, the one that it prefers first. */
export const LOCKFILES: Readonly<Record<ManagerName, readonly string[]>> = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["npm-shrinkwrap.json", "package-lock.json"],
  deno: ["deno.lock"],
};

export const PIN_FILES: Readonly<Record<string, string>> = {
  ".nvmrc": "node",
  ".node-version": "node",
  ".bun-version": "bun",
  ".dvmrc": "deno",
};

/** Where a name is in several, the last counts. */
export const DEPENDENCY_KINDS = ["devDependencies", "dependencies", "optionalDependencies"] as const;

const TOOLING =
  /husky|lefthook|git-hooks|lint|prettier|biome|commitizen|^cz-|changelog|changesets|release|cspell|doctoc|remark|pyright|playwright|cypress|^@types\/|^dotenv$/;

function readDenoConfig(folder: Folder): Field | undefined {
  const options = { refusedBy: "deno" };
  return folder.jsonc("deno.json", options) ?? folder.jsonc("deno.jsonc", options);
}

export function readPnpmWorkspace(folder: Folder): Field | undefined {
  return folder.yaml("pnpm-workspace.yaml", { refusedBy: "pnpm" });
}

/** The members that a package manager installs together with the root. */
export function linkedPatterns(folder: Folder): string[] {
  const ofPnpm = readPnpmWorkspace(folder)?.get("packages");
  if (ofPnpm?.exists) return ofPnpm.texts();
  const workspaces = folder.json("package.json")?.get("workspaces");
  const ofDeno = readDenoConfig(folder)?.get("workspace");
  return [workspaces, workspaces?.get("packages"), ofDeno, ofDeno?.get("members")].flatMap(
    (list) => list?.texts() ?? [],
  );
}

export function workspacePatterns(folder: Folder): string[] {
  const linked = linkedPatterns(folder);
  return linked.length > 0 ? linked : (folder.json("lerna.json", { isHint: true })?.get("packages").texts() ?? []);
}

/** A package.json that is there for hooks, linters, browser tests and releases, and builds nothing. */
export function holdsOnlyTooling(folder: Folder): boolean {
  const json = folder.json("package.json");
  if (!json || workspacePatterns(folder).length > 0) return false;
  if (holdsOnlyMetadata(json, folder)) return true;
  const builds = ["build", "start", "dev"].some((name) => json.get("scripts", name).exists);
  const names = DEPENDENCY_KINDS.flatMap((kind) => json.get(kind).names());
  return !builds && !json.get("bin").exists && names.length > 0 && names.every((name) => TOOLING.test(name));
}

/** Indexes of C libraries, such as clib, read a package.json too. Theirs asks nothing of Node, and no script lies beside it. */
function holdsOnlyMetadata(json: Field, folder: Folder): boolean {
  const isForClib = json.get("repo").exists && json.get("src").exists;
  const keys = ["scripts", "bin", "engines", "devEngines", "packageManager", "volta", "exports", "main"];
  const asksForNode = [...keys, ...(isForClib ? [] : DEPENDENCY_KINDS)].some((key) => json.get(key).exists);
  const ownFiles = ["*.js", "*.mjs", "*.cjs", "*.ts", "binding.gyp", ...Object.keys(PIN_FILES)];
  return !asksForNode && folder.matching([...ownFiles, ...Object.values(LOCKFILES).flat()]).length === 0;
}
