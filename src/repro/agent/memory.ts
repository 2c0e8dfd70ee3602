// What hooks remember, in the user's state folder. They run side by side, so each fact is a file of its own.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Host } from "../../host/host.ts";
import { attempt } from "../../host/real-files.ts";
import { readText } from "../files/read.ts";
import { shortName, stateFolder } from "../files/state-folder.ts";

export function recall(host: Host, fact: string): string | undefined {
  return attempt(() => readText(fileOf(host, fact)));
}

/** What cannot be kept is forgotten. */
export function remember(host: Host, fact: string, text: string | undefined): void {
  attempt(() => store(host, fact, text));
}

/** True for one caller alone, ever. Where that cannot be kept track of it is false, since a note must not nag. */
export function isFirstTime(host: Host, project: string, topic: string): boolean {
  return attempt(() => store(host, `noted/${shortName(`${project}\0${topic}`)}`, "", "wx") ?? true) ?? false;
}

/** Without a text, it removes the fact. It throws where it cannot. */
export function store(host: Host, fact: string, text: string | undefined, flag: "w" | "wx" = "w"): void {
  const file = fileOf(host, fact);
  if (text === undefined) rmSync(file, { force: true });
  else {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, text, { flag });
  }
}

function fileOf(host: Host, fact: string): string {
  return join(stateFolder(host), "agent", fact);
}
