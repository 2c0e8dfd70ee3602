import { basename } from "node:path";
import { FILE_CAUSES } from "../../../cli/output-file.ts";
import { groupBy } from "../../../collections.ts";
import { errorCode } from "../../../host/real-files.ts";
import type { Call } from "../../call.ts";
import { isDigest, sha256 } from "../../files/digest.ts";
import { portablePath } from "../../files/inside.ts";
import { eachSource } from "../progress.ts";
import { parseClaims, type Source } from "./claims-file.ts";
import { type ClaimsFolder, loadClaims } from "./claims-folder.ts";
import { download, webAddress } from "./download.ts";
import { examineLocalFile, namedPath, OUTSIDE } from "./local-file.ts";
import { createFile, whyRefused } from "./new-file.ts";

/** One at a time: two claims files may name one source, and publishers turn away a burst of requests. */
const PROGRESS = { doing: "Fetching", atOnce: 1 };

type Outcome =
  "present" | "fetched" | "absent" | "differs" | "unavailable" | "broken" | "unpinned" | "no-path" | "refused";

interface Attempt {
  readonly outcome: Outcome;
  /** The source is in place, or in a dry run nothing is known to stand in its way. */
  readonly ok: boolean;
  readonly reason?: string;
}

export type Fetching = Awaited<ReturnType<typeof fetchSources>>;

export async function fetchSources(call: Call, folder: ClaimsFolder, isDryRun: boolean) {
  const { sources: named, problems } = parseClaims(loadClaims(folder));
  const sources = await eachSource(call, PROGRESS, named, async (source) => {
    const { file, citation, local, url } = source;
    return { file, citation, local, url, ...(await fetchSource(folder, source, isDryRun)) };
  });
  const counts = [...groupBy(sources, ({ outcome }) => outcome.replace("-", " "))].map(
    ([word, all]) => `${all.length} ${word}`,
  );
  const summary =
    sources.length === 0
      ? `Nothing to fetch: no source could be read from ${portablePath(folder.root, folder.path)}/*.yaml.`
      : `${counts.join(", ")}.${isDryRun ? " This was a dry run: nothing was downloaded." : ""}`;
  const ok = problems.length === 0 && sources.every((source) => source.ok);
  return { ok, summary, project: basename(folder.root), dry_run: isDryRun, sources, problems };
}

async function fetchSource(folder: ClaimsFolder, source: Source, isDryRun: boolean): Promise<Attempt> {
  if (source.local === undefined) return failed("no-path", "It names no file in local:.");
  if (/[\\/]$/.test(source.local)) return failed("refused", "Its local: names a folder, and should name the file.");
  const path = namedPath(folder, source);
  if (path === undefined) return failed("refused", OUTSIDE);

  const { state, reason } = await examineLocalFile(folder, source);
  if (state === "ok") return { outcome: "present", ok: true };
  if (state === "unpinned") return { outcome: "unpinned", ok: true, reason };
  if (state === "broken") return failed("broken", `The file that is there is left alone. ${reason}`);
  const refusalReason = state === "unreadable" ? reason : whyRefused(folder.root, path);
  if (refusalReason !== undefined) return failed("refused", refusalReason);

  const { sha256: pin, url } = source;
  if (!isDigest(pin)) return failed("unpinned", "It has no sha256: of 64 hexadecimal digits to hold a download to.");
  if (url === undefined) return failed("unavailable", "It has no url:.");
  const address = webAddress(url);
  if (!address) return failed("unavailable", "Its url: is not an http or https address.");
  if (isDryRun) return { outcome: "absent", ok: true, reason: `It would be downloaded from ${url}` };

  const arrived = await download(address);
  if ("reason" in arrived) return failed("unavailable", arrived.reason);
  const content = arrived.bodies.find((body) => sha256(body) === pin);
  if (content) return save(folder, path, content);
  const hint = arrived.isWebPage && !/\.x?html?$/i.test(path) ? " It was a web page, perhaps one to sign in on." : "";
  return failed("differs", `What arrived does not match the pin, and was not kept.${hint}`);
}

function save({ root }: ClaimsFolder, path: string, content: Uint8Array): Attempt {
  // Asked again, since the download took a while.
  const refusalReason = whyRefused(root, path);
  if (refusalReason !== undefined) return failed("refused", refusalReason);
  try {
    createFile(path, content);
    return { outcome: "fetched", ok: true };
  } catch (error) {
    const code = errorCode(error);
    const cause = code === "EEXIST" ? "another file is in its way" : (FILE_CAUSES.get(code) ?? code);
    return failed("refused", `It matches the pin, but cannot be saved: ${cause}.`);
  }
}

function failed(outcome: Outcome, reason: string): Attempt {
  return { outcome, ok: false, reason };
}
