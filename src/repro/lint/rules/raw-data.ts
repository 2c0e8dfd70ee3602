import { firstFound } from "../../../collections.ts";
import { type Call, inputsOf } from "../flow/calls.ts";
import { type Access, accessesOf, isAddress, normalPath, pathOf } from "../flow/files.ts";
import type { Trace } from "../flow/trace.ts";
import { ancestorsOf, gap, MOST_CHARACTERS, optionsOf, type Routine, textOf, type Value } from "../flow/value.ts";
import { FILES, FOLDERS } from "../tables.ts";
import type { Check, Hit } from "./check.ts";

const OVERWRITE_FIX = "Write the result to another file.";

/** A raw path that is handed to a function which may be one of the file's own. */
interface PassedPath extends Hit {
  readonly method: string;
  readonly parameter: string | number;
}

export function rawDataMutation(trace: Trace): Check {
  const hits: Hit[] = [];
  const passedPaths: PassedPath[] = [];
  /** The parameters, by name and by position, under which a function writes. */
  const written = new Map<Routine, Set<string | number>>();
  /** A file that is opened and then written is one breach. */
  const reported = new Set<number | undefined>();
  /** The file that each call read, by the call's `order`, unless the script had written it. */
  const reads = new Map<number | undefined, string>();
  const readFiles = new Set<string>();
  const ownFiles = new Set<string>();
  /** The file that each stream was opened to write. */
  const streams = new Map<number | undefined, string>();

  let workingFolder = "";
  let downloads = false;

  function noteParameters({ routine }: Call, path: Value): void {
    for (const [index, name] of routine.parameters.entries()) {
      if (textOf(path).startsWith(gap(name)))
        written.set(routine, (written.get(routine) ?? new Set()).add(name).add(index));
    }
  }

  /** Two unknown paths are one file only if they have the same origin too. */
  function fileOf(path: Value): string {
    return resolved(workingFolder, pathOf(path)) + (path.text === undefined ? ` ${path.madeBy} ${path.name}` : "");
  }

  /** `mayBeDownload`: what it writes was not read from a file here, or what it removes was written here. */
  function report(call: Call, claim: string, mayBeDownload: boolean, hint?: string): void {
    const hit = { at: call.at, claim, hint, excusedIn: mayBeDownload ? FOLDERS.downloadScript : undefined };
    if (trace.keep(hits, hit)) reported.add(call.order);
  }

  function change(call: Call, { use, path }: Access, sources: readonly string[]): void {
    noteParameters(call, path);
    const folder = rawFolderOf(path, workingFolder);
    const isFileCalledRaw = folder === path.text && use === "writes" && !FILES.fillsFolder.test(call.method);
    if (folder === undefined || isFileCalledRaw) return;
    const action = use === "writes" ? "writes into" : "moves or deletes what is in";
    const file = fileOf(path);
    const isNew = use === "writes" ? sources.length === 0 && !readFiles.has(file) : ownFiles.has(file);
    report(call, `${action} a folder called ${folder}, with ${call.spelling}`, isNew);
  }

  return {
    call(call) {
      const accesses = accessesOf(call);
      if (FILES.changesFolder.test(call.method) && accesses[0])
        workingFolder = resolved(workingFolder, textOf(accesses[0].path));
      const values = inputsOf(call);
      const writes = accesses.filter(({ use }) => use === "writes").map(({ path }) => fileOf(path));
      const targets = [...writes, ...values.flatMap(({ madeBy }) => streams.get(madeBy) ?? [])];
      const sources =
        targets.length > 0 ? values.flatMap(ancestorsOf).flatMap(({ madeBy }) => reads.get(madeBy) ?? []) : [];

      for (const access of accesses) {
        const { use, path } = access;
        if (isDownload(access, call, accesses)) downloads = true;
        else if ((use === "loads" || use === "reads") && !ownFiles.has(fileOf(path))) {
          reads.set(call.order, fileOf(path));
          readFiles.add(fileOf(path));
        } else if ((use === "writes" || use === "removes") && !reported.has(path.madeBy)) change(call, access, sources);
      }
      const overwritten = targets.find((file) => sources.includes(file) && !FOLDERS.updatedFile.test(file));
      if (overwritten && ![call.order, ...values.map(({ madeBy }) => madeBy)].some((order) => reported.has(order)))
        report(call, `writes over the file that it read, with ${call.spelling}`, false, OVERWRITE_FIX);
      for (const file of writes) ownFiles.add(file);
      if (writes[0] && FILES.opensStream.test(call.method)) streams.set(call.order, writes[0]);

      for (const [index, { key, value }] of accesses.length === 0 ? call.entries.entries() : []) {
        const folder = rawFolderOf(value);
        if (folder === undefined) continue;
        const claim = `hands a path in a folder called ${folder} to ${call.spelling}, which changes what is there`;
        const hit = { at: call.at, claim, excusedIn: FOLDERS.downloadScript };
        trace.keep(passedPaths, { ...hit, method: call.method, parameter: key ?? index });
      }
    },
    hits() {
      const byName = new Map([...written].map(([{ name }, parameters]) => [name, parameters]));
      const passedOn = passedPaths.filter(({ method, parameter }) => byName.get(method)?.has(parameter));
      // Raw data has to get there somehow, so a script that downloads is excused whatever its name.
      return [...hits, ...passedOn].filter(({ excusedIn }) => !(downloads && excusedIn));
    },
  };
}

function isDownload({ use, path }: Access, { method }: Call, all: readonly Access[]): boolean {
  if (use === "fetches") return isAddress(path.text ?? "") || FILES.requestName.test(method);
  const isSaved = all.some((other) => other.use === "writes");
  return use === "loads" && (isSaved || isAddress(path.text ?? "") || FILES.downloadName.test(method));
}

/** A path that starts with a variable may well be absolute. */
function resolved(folder: string, path: string): string {
  return folder === "" || /^(?:[/~\\\uE000]|\w+:)/.test(path)
    ? path
    : normalPath(`${folder}/${path}`).slice(-MOST_CHARACTERS);
}

function rawFolderOf(path: Value, workingFolder = ""): string | undefined {
  return firstFound(optionsOf(path), ({ text }) => {
    const whole = text ? resolved(workingFolder, text) : "";
    // On the web, `raw` is how a code host serves a file.
    return isAddress(whole) && whole.startsWith("http") ? undefined : FOLDERS.rawFolder.exec(normalPath(whole))?.[1];
  });
}
