// What a row's `need` comes to, by its kind.
import scripts from "../../rules/scripts.json" with { type: "json" };
import { CATALOGUE, toolName } from "../machine/catalogue.ts";
import { libraryOf } from "../machine/libraries/names.ts";
import { fileEvidence, finding, presenceEvidence } from "../report/finding.ts";
import { type Language, type LibraryLookup, libraryBy, toolNamed } from "../report/subject.ts";
import { check, lacksOf, notLacking, presentHere, type Wanted } from "./check.ts";
import { readFile } from "./files.ts";
import type { Hit } from "./hits.ts";
import { readComponent, readModule } from "./modules.ts";
import { filledIn } from "./patterns.ts";
import { type LogContext, logEvidence, OWN, type Reading, UNCLEAR } from "./reading.ts";
import { readRefusal } from "./services.ts";
import { isKnownCommand, isWellKnown, saysSomethingLacks, wantedInWords } from "./words.ts";

/** A probe belongs to an error if no more lines than this lie between them, or between it and the next probe. */
const PROBE_REACH = 3;
const COMPILERS: Readonly<Record<string, Language>> = { cc: "c", "c++": "c++" };
const DRAFT_STANDARDS: Readonly<Record<string, string>> = {
  "1y": "14",
  "1z": "17",
  "2a": "20",
  "2b": "23",
  "2c": "26",
};
const MODULE_IN_LIST = /([A-Za-z][\w.+-]*)(?: ?(>=|<=|=|>|<) ?(\d[\d.]*))?/g;

export async function readNeed(hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const [kind, name] = needOf(hit);
  switch (kind) {
    case "command":
      return readCommand(name, hit, context);
    case "header":
      return readHeader(name, hit, context);
    case "file":
      return readFile(name, hit, context);
    case "words":
      return readWords(name, hit, context);
    case "variable":
      return readVariable(name, hit, context);
    case "service":
      return readRefusal(name, hit, context);
    case "module":
      return readModule(name, hit, context);
    case "component":
      return readComponent(name, hit, context);
    default:
      return readWanted(wantedBy(hit), hit, context);
  }
}

/** The kind and the name, with the line's captures filled in. */
export function needOf({ meaning: { need = "" }, values }: Hit): [kind: string, name: string] {
  const colon = need.indexOf(":");
  return [need.slice(0, colon), filledIn(need.slice(colon + 1), values)];
}

/** For the kinds that are plain subjects. pkg-config is asked for several modules at once. */
function wantedBy(hit: Hit): Wanted[] {
  const [kind, name] = needOf(hit);
  const { meaning, values } = hit;
  const filled = meaning.range && filledIn(meaning.range, values);
  const range = filled && /\d/.test(filled) ? filled : undefined;
  switch (kind) {
    case "tool": {
      const tool = toolName(CATALOGUE.has(name.toLowerCase()) ? name.toLowerCase() : name);
      return [{ subject: toolNamed(tool), range }];
    }
    case "compiler": {
      const [language, level] = name.split(" ") as [Language, string?];
      const standard = level ? { level: DRAFT_STANDARDS[level] ?? level, isRequired: true } : undefined;
      return [{ subject: { kind, language, standard } }];
    }
    case "pkg-config":
      return [...name.matchAll(MODULE_IN_LIST)].map(([, module = "", operator, version]) => ({
        subject: libraryBy(kind, module, operator ? operator + version : range),
      }));
    case "cmake": {
      const components = values.text?.match(/\b[\w.]+\b/g)?.filter((word) => !/_[A-Z]{3}/.test(word));
      return [{ subject: { ...libraryBy(kind, name, range), components } }];
    }
    case "locale":
      return [{ subject: { kind, name } }];
    case "words":
      return wantedInWords(name).map(({ wanted }) => wanted);
    default:
      return name.includes("..") ? [] : [{ subject: libraryBy(kind as LibraryLookup, name, range) }];
  }
}

async function readWanted(all: readonly Wanted[], hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const [first] = all;
  if (!first) return UNCLEAR;
  const unlisted = all.filter(({ subject }) => subject.kind === "library" && !libraryOf(subject));
  // A project links to its own libraries too, and one of those is missing when an earlier step failed.
  if (unlisted.some(({ subject }) => "name" in subject && isOwnLibrary(subject.name, context))) return UNCLEAR;
  const findings = (await Promise.all(all.map((wanted) => lacksOf(wanted, hit, context)))).flat();
  if (findings.length > 0) return { is: "confirmed", findings, isUnlisted: unlisted.length === all.length };
  return hit.meaning.isGuess ? undefined : notLacking(first, hit, context);
}

function isOwnLibrary(name: string, { own, root }: LogContext): boolean {
  const stem = name.replace(/^:?lib|\.(?:so[.\d]*|a|dylib)$/g, "");
  const files = ["", ".c", ".cc", ".cpp", ".pc.in"].flatMap((ending) => [stem + ending, `lib${stem}${ending}`]);
  return root.baseName === stem || files.some((file) => own.has(file));
}

async function readCommand(typed: string, hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const { machine, root } = context;
  const command = typed.slice(typed.lastIndexOf("/") + 1).replace(/\.exe$/i, "");
  if (typed.includes("/") && !(typed.startsWith("/") && isKnownCommand(command))) return readFile(typed, hit, context);
  // An autoconf macro that was not expanded, or a make variable that a shell took for a command.
  if (!/^\w.*[a-z+]|^R$|^m4$/.test(command) || /^\d+$/.test(command)) return undefined;
  const local = scripts.packageBins.map((folder) => `${folder}/${command}`).find((file) => root.has(file));
  if (local && !machine.path.find(command)) {
    const advice = "start it through the project's package manager, or activate its environment";
    return presentHere({ component: command, what: command, path: local, advice }, hit);
  }
  const name = toolName(command);
  const other = machine.path.find(command) ? undefined : machine.resolver.tool(name, root.path);
  if (other) {
    const summary = `There is no ${command} on PATH, though there is ${other.found}.`;
    const evidence = [logEvidence(hit), fileEvidence(other.found)];
    return { is: "confirmed", findings: [finding("log/other-name", { component: command, summary, evidence })] };
  }
  const language = COMPILERS[name];
  const version = /^python(\d\.\d+)$/.exec(command)?.[1];
  const subject = language ? { kind: "compiler" as const, language } : toolNamed(name);
  const reading = await check({ subject, range: version && `${version}.*` }, hit, context);
  const isDependency = root.has("package.json") && root.text("package.json")?.text.includes(`"${name}":`);
  return reading && { ...reading, isUnlisted: isDependency || !isKnownCommand(command) };
}

async function readHeader(header: string, hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const { own, lines } = context;
  if (/^[./]|\.\./.test(header)) return own.has(hit.values.from ?? "") ? readFile(header, hit, context) : UNCLEAR;
  const subject = libraryBy("header", header);
  const library = libraryOf(subject);
  if (!library || !isWellKnown(library)) {
    if (own.hasInAnyCase(header) || (!library && own.hasNearly(header))) return OWN;
    // In quotes it may be one that the build should have made, or that was never committed.
    const isQuoted = /#\s*(?:include|import)\s*"/.test(lines[hit.index + 1]?.text ?? "");
    if (isQuoted && (!library || own.has(hit.values.from ?? ""))) return UNCLEAR;
  }
  const reading = await check({ subject }, hit, context);
  return reading && { ...reading, isUnlisted: !library };
}

/** An error in the project's own words is about a library or tool that it names, or else about the last failed probe. */
async function readWords(text: string, hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const unclear = hit.meaning.isGuess ? undefined : UNCLEAR;
  const isOfLack = saysSomethingLacks(text);
  const named = isOfLack ? wantedInWords(text, hit.excerpt) : [];
  const isLastCheck = ({ index, meaning }: Hit): boolean =>
    index === hit.index - 1 && /^(?:link|header):/.test(meaning.need ?? "");
  const probes = hit.meaning.isGuess ? [] : probesBefore(hit, context);
  const probed = probes.filter((probe) => isOfLack || isLastCheck(probe)).flatMap(wantedBy);
  const sure = named.filter(({ isPlain }) => isPlain || unclear);
  for (const wanted of [...sure.map((one) => one.wanted), ...probed]) {
    const findings = await lacksOf(wanted, hit, context);
    if (findings.length > 0) return { is: "confirmed", findings };
  }
  const plain = named.find(({ isPlain }) => isPlain);
  return plain && unclear ? notLacking(plain.wanted, hit, context) : unclear;
}

/** The nearest first. */
function probesBefore({ index }: Hit, { hits }: LogContext): Hit[] {
  const probes: Hit[] = [];
  for (const hit of hits.filter((one) => one.meaning.weight === "probe" && one.index < index).reverse()) {
    if ((probes.at(-1)?.index ?? index) - hit.index > PROBE_REACH) break;
    probes.push(hit);
  }
  return probes;
}

function readVariable(name: string, hit: Hit, { machine, findings }: LogContext): Reading {
  const evidence = [logEvidence(hit), presenceEvidence(name, machine.env.presence(name))];
  const ofScan = findings.find(({ component }) => component === name);
  if (ofScan) return { is: "confirmed", findings: [ofScan] };
  if (machine.env.get(name) === undefined) {
    const summary = `The log shows that the build needs the variable ${name}, which has no value.`;
    return { is: "confirmed", findings: [finding("log/variable-unset", { component: name, summary, evidence })] };
  }
  const summary = `The build did not see the variable ${name}, but it is set here.`;
  const hint = "Run the build again from this shell. sudo, an IDE and a container do not pass every variable on.";
  return { is: "present", findings: [finding("log/present-here", { component: name, summary, evidence, hint })] };
}
