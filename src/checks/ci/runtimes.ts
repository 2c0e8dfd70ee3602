import { releaseNumbers } from "../../versions/compare.ts";
import { javaFeature } from "../../versions/java.ts";

/** A runtime, and how GitHub Actions workflows install it. */
export interface Runtime {
  readonly ecosystem: string;
  readonly tool: string;
  /** Found in the name of every action that installs it. */
  readonly action: RegExp;
  readonly input: string;
  /** How many numbers name a line of releases. Within a line, versions count as the same. */
  readonly depth: number;
}

export const RUNTIMES: readonly Runtime[] = [
  { ecosystem: "node", tool: "node", action: /\/setup-node\b/, input: "node-version", depth: 1 },
  {
    ecosystem: "python",
    tool: "python",
    action: /\/setup-(?:python|uv|miniconda)\b/,
    input: "python-version",
    depth: 2,
  },
  { ecosystem: "go", tool: "go", action: /\/setup-go\b/, input: "go-version", depth: 2 },
  { ecosystem: "jvm", tool: "java", action: /\/setup-(?:java|graalvm)\b/, input: "java-version", depth: 1 },
  { ecosystem: "dotnet", tool: "dotnet", action: /\/setup-dotnet\b/, input: "dotnet-version", depth: 1 },
  { ecosystem: "ruby", tool: "ruby", action: /\/setup-ruby\b/, input: "ruby-version", depth: 2 },
  { ecosystem: "php", tool: "php", action: /\/setup-php\b/, input: "php-version", depth: 2 },
  { ecosystem: "rust", tool: "rust", action: /rust-toolchain@|actions-rs\/toolchain@/, input: "toolchain", depth: 2 },
];

/** A version with no room to move between lines: `20`, `20.x`, `3.10`, `8.0.1xx`, `~1.22.0`, but not `lts/*` or `>=20`. */
const FIXED_VERSION = /^(?:ruby-|[v~])?(\d+(?:\.\d+){0,3})(?:x{2}|(?:\.[x*]){1,2})?$/i;

/** The line that a workflow's version stands for; `undefined` if it could be any of several. */
export function releaseLineNamed(runtime: Runtime, text: string): string | undefined {
  const version = FIXED_VERSION.exec(runtime.depth === 1 ? text.replace(/^\^/, "") : text)?.[1];
  return version !== undefined && releaseNumbers(version).length >= runtime.depth
    ? releaseLineOf(runtime, version)
    : undefined;
}

export function releaseLineOf({ tool, depth }: Runtime, version: string): string {
  return tool === "java" ? String(javaFeature(version)) : releaseNumbers(version).slice(0, depth).join(".");
}
