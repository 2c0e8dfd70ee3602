import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { nearestJournal } from "./folder.ts";

/** A server's root. At a command line, the nearest folder with a journal, or else the project as the doctor finds it. */
export async function journalOf(call: Call): Promise<Project> {
  if (call.client) return call.open(call.folder);
  const here = call.realFolder;
  const root = nearestJournal(call.host, here) ?? (await call.open(here).scan()).location.folder;
  return call.open(root);
}
