import variables from "../../../../rules/capsule/variables.json" with { type: "json" };
import type { Host } from "../../../host/host.ts";
import { Environment } from "../../../machine/environment.ts";

/** What a planned command gets: where things are, and the variables that its plan names. */
export function minimalEnvironment(host: Host, inherited: readonly string[]): Record<string, string> {
  const env = new Environment(host, "shell");
  // Without its variables, a tool on PATH would not find its own files, or would pick another version.
  const names = [...variables.system, ...variables.toolchains, ...inherited];
  const entries = names.flatMap((name): [string, string][] => {
    const value = env.raw(name);
    return value === undefined ? [] : [[name, value]];
  });
  return { TERM: "dumb", NO_COLOR: "1", ...Object.fromEntries(entries) };
}
