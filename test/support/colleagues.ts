// Two machines with one checkout, for the tests of `diff`.
import { json, overlay } from "./memory-host.ts";
import { cli, resultOf } from "./run.ts";
import { nodeProject, npmInstall } from "./worlds.ts";

export const LOCKED = { table: "2.1.0", pad: "1.0.3" };

/** The project needs table, which needs pad. With `installed` null, nothing is installed. */
export function shopFiles(locked = LOCKED, installed = locked) {
  const files = npmInstall(locked, installed, { engines: { node: ">=20" } });
  const lockfile = JSON.parse(files["package-lock.json"]);
  lockfile.packages["node_modules/table"].dependencies = { pad: "^1.0.0" };
  return { ...files, "package-lock.json": json(lockfile) };
}

export const MINE = nodeProject({
  tools: { cmake: "cmake version 3.25.1" },
  files: {
    ...shopFiles(),
    ".devrepro.toml": '[required_env_names]\nnames = ["SHOP_URL"]\n',
    ".git/HEAD": `${"a".repeat(40)}\n`,
  },
  env: { SHOP_URL: "postgres://localhost/shop" },
});

/** The same checkout on a machine that differs in many ways, none of which matters. */
export const THEIRS = overlay(MINE, {
  user: "colleague",
  path: ["~/gone", "/opt/bin", "/usr/bin"],
  tools: { cmake: "cmake version 3.16.3", git: "git version 2.43.0" },
  files: {
    "/opt/bin/npm": { prints: "10.2.4" },
    "package.json": json(JSON.parse(MINE.files["package.json"])).replaceAll("\n", "\r\n"),
  },
  env: { SHOP_URL: "postgres://localhost/other" },
});

/** What a command prints on the colleague's machine. */
export const printedBy = async (change, ...argv) => (await cli(overlay(THEIRS, change), ...argv)).stdout;

/** This machine, having received `content` as theirs.json. */
export const receiving = (content, change = {}) =>
  overlay(overlay(MINE, change), { files: { "theirs.json": content } });

/** What `diff` makes here of `content`. */
export const diffWith = (content, mine, ...flags) =>
  resultOf(receiving(content, mine), "diff", "theirs.json", ...flags);

/** The same for a snapshot of the colleague's machine. `theirs` and `mine` are changes to the two worlds. */
export const compare = async (theirs, mine, ...flags) => diffWith(await printedBy(theirs, "snapshot"), mine, ...flags);

/** `text` as a mail quotes it, or a CI log. */
export const eachLine = (text, prefix) => text.replace(/^/gm, prefix);
