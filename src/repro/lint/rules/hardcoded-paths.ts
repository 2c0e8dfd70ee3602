import type { Call } from "../flow/calls.ts";
import { accessesOf } from "../flow/files.ts";
import type { Trace } from "../flow/trace.ts";
import { GAPS, type Literal, optionsOf, type Value, valuesIn } from "../flow/value.ts";
import { FOLDERS, PATHS, withUnderscores } from "../tables.ts";
import type { Check, Hit } from "./check.ts";

const LOCAL_ADDRESS = /^(?:\\\\\?\\|file:\/\/(?:localhost)?|sqlite:\/\/\/)(?=\/|[A-Za-z]:)(?:\/(?=[A-Za-z]:))?/;
const DRIVE = /^[A-Za-z]:(?:\\|\/(?!\/))(?:$|[^\s\\/*?"<>|]|\\\w)/;
const SHARE = /^\\\\[\w.-]{2,}\\[\w$][\w$. -]+(?:\\|$)/;
/** Not an option of a Windows program, such as `/OUT:`. */
const ROOTED = /^\/(?![A-Z]{2,}:)[\w\u00a1-\ud7ff][^\n<>|^"]*$/;
const MAY_BE_ABSOLUTE = /^(?:[/~]|\\\\|[A-Za-z]:|file:|sqlite:)/;

/** What the code does with a string: hands it to a file's reader or writer, calls it a path, or treats it as no file. */
type Use = "file" | "named" | "other";

export function hardcodedPaths(trace: Trace): Check {
  const literals: Literal[] = [];
  const uses = new WeakMap<Literal, Use>();

  function mark(value: Value, use: Use): void {
    for (const { literal } of [...optionsOf(value), ...valuesIn(value)]) {
      if (literal && (use === "file" || !uses.has(literal))) uses.set(literal, use);
    }
  }

  function markByName(name: string, value: Value): void {
    const words = withUnderscores(name);
    if (PATHS.otherName.test(words)) mark(value, "other");
    else if (PATHS.pathName.test(words)) mark(value, "named");
  }

  return {
    literal(literal) {
      if (MAY_BE_ABSOLUTE.test(literal.text)) trace.keep(literals, literal);
    },
    call(call) {
      if (literals.length === 0) return;
      const accesses = accessesOf(call).filter(({ use }) => use !== "fetches");
      for (const { path } of accesses) mark(path, "file");
      if (call.method === "lstrip" && call.receiver) mark(call.receiver, "other");
      const isNoFile = accesses.length === 0 && (PATHS.takesNoFile.test(call.method) || isRequest(call));
      for (const { key, value } of call.entries) {
        if (key !== undefined) markByName(key, value);
        // A path that is printed may well be opened too.
        if (isNoFile && (value.spelling === undefined || isRequest(call))) mark(value, "other");
      }
    },
    assign({ spelling = "" }, value) {
      if (literals.length > 0) markByName(spelling, value);
    },
    hits: () =>
      literals.flatMap((literal): Hit | [] => {
        const use = uses.get(literal);
        const isNoPath = use !== "file" && (literal.isInert || use === "other");
        const kind = isNoPath ? undefined : kindOf(literal.text, use, trace.family === "javascript");
        if (!kind) return [];
        const hit = { at: literal.at, claim: `names ${kind}` };
        // A path that is not seen to be opened is, in a test, sample input.
        return use === "file" ? hit : { ...hit, ceiling: "WARN", excusedIn: FOLDERS.testFile };
      }),
  };
}

/** `get` also reads a setting, with a default. */
function isRequest({ method, receiver, entries }: Call): boolean {
  if (entries.some(({ value }) => PATHS.httpVerb.test(value.text ?? ""))) return true;
  const isToClient = PATHS.client.test(receiver?.spelling ?? "");
  if (!PATHS.clientMethod.test(method)) return isToClient && method === "push";
  return isToClient || (entries[0]?.value.text?.startsWith("/") ?? false);
}

/** A slash starts a route as well as a path, so an unknown first folder needs a sign that it is a file's. */
function kindOf(text: string, use: Use | undefined, servesTheWeb: boolean): string | undefined {
  const path = text.replace(LOCAL_ADDRESS, "");
  if (PATHS.sameEverywhere.test(path) || (use !== "file" && PATHS.placeholder.test(path)) || path.includes("\n"))
    return undefined;
  if (DRIVE.test(path)) return "a path on a Windows drive";
  if (SHARE.test(path) || ((use === "file" || PATHS.dataFile.test(path)) && /^\/\/\w[\w.-]*\/\w/.test(path)))
    return "a path on a network share";
  // To a bundler, ~ is the project's own folder.
  if (servesTheWeb && path.startsWith("~/") && !/\.\w+$/.test(path) && use !== "named") return undefined;
  const plain = path.replace(GAPS, path.startsWith("~") ? "." : "x");
  if (use !== "file" && /[?*]\W|\/[:{]|\\[dws.]/.test(plain.replace("*.", ""))) return undefined;
  if (PATHS.home.test(plain)) return "a path in one person's home folder";
  if (!ROOTED.test(path)) return undefined;
  const hasKnownRoot = PATHS.machineRoot.test(plain) || (!servesTheWeb && PATHS.machineRootOrRoute.test(plain));
  const isFile = use === "file" || path !== text || hasKnownRoot || PATHS.dataFile.test(plain);
  return isFile || (use === "named" && !/^\/(?:api|v\d+)\b/.test(path)) ? "an absolute path" : undefined;
}
