import { mkdirSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { Host } from "../../host/host.ts";
import { attempt } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { breach } from "../../schema/schema.ts";
import type { SchemaOf } from "../typed-schema.ts";
import { isWithin } from "./inside.ts";
import { readJson } from "./read.ts";
import { writeJson } from "./write.ts";

const absolute = (path: string | undefined): string | undefined => (path && isAbsolute(path) ? path : undefined);

export function homeFolder({ env, system }: Host): string | undefined {
  return (system.os === "win32" ? env.USERPROFILE : env.HOME) || system.account?.home;
}

/** Its real path. */
export function realHome(host: Host): string | undefined {
  const home = homeFolder(host);
  return home && (host.files.realPath(home) ?? home);
}

/** Whether `folder`, a real path, is the home folder or lies above it. What is in those belongs to no one project. */
export function holdsHome(host: Host, folder: string): boolean {
  const home = realHome(host);
  return home !== undefined && isWithin(folder, home);
}

/** Where `repro` keeps what belongs to the user and to no project. It may not exist yet. */
export function stateFolder(host: Host): string {
  const { env, system } = host;
  const chosen = absolute(env.XDG_STATE_HOME) ?? (system.os === "win32" ? absolute(env.LOCALAPPDATA) : undefined);
  if (chosen) return join(chosen, "repro");
  const home = absolute(homeFolder(host)) ?? system.account?.home;
  if (!home) throw new UsageError("cannot-write", "There is no home folder to keep state in. Set XDG_STATE_HOME.");
  return join(home, ...(system.os === "win32" ? ["AppData", "Local"] : [".local", "state"]), "repro");
}

/** Replaces the JSON file `name` in the state folder, which only its user may enter. */
export function keepState(host: Host, name: string, value: object): void {
  const file = join(stateFolder(host), name);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeJson(file, value);
}

/** What is missing, damaged or of another shape counts as none: the next write replaces it. */
export function keptState<T>(host: Host, name: string, schema: SchemaOf<T>): T | undefined {
  const kept = attempt(() => readJson(join(stateFolder(host), name)));
  return breach(schema, kept) === undefined ? (kept as T) : undefined;
}

/** A name for a file of state about `subject`. It is FNV-1a, which spares a hook the loading of node:crypto. */
export function shortName(subject: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(subject)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}
