// A module that a language could not import, and a component of a tool that distributions package apart.

import table from "../../rules/log/modules.json" with { type: "json" };
import { entryIn } from "../collections.ts";
import { CATALOGUE } from "../machine/catalogue.ts";
import { matching } from "../machine/glob.ts";
import { finding } from "../report/finding.ts";
import { type Fix, installComponent } from "../report/fix.ts";
import { presentHere } from "./check.ts";
import { readFile } from "./files.ts";
import type { Hit } from "./hits.ts";
import { type LogContext, logEvidence, type Reading, UNCLEAR } from "./reading.ts";

interface Language {
  /** "Python module". */
  readonly title: string;
  /** Between the parts of a module's name. */
  readonly separator: string;
  /** What may follow a module's path, to give its file or folder. */
  readonly endings: readonly string[];
  /** Where installed modules lie, from the project's root or the file system's. */
  readonly folders: readonly string[];
  /** Where a project lists what it depends on. If it has such a file, an unlisted module is not the machine's to have. */
  readonly manifests: readonly string[];
  /** The package of a module that is named otherwise. */
  readonly packages?: Readonly<Record<string, string | undefined>>;
  /** Modules that builds use without listing them. */
  readonly implied?: readonly string[];
  readonly hint: string;
}

const LANGUAGES: Readonly<Record<string, Language>> = table;

/** `need` is the language's tool, a space, and the module. */
export async function readModule(need: string, hit: Hit, context: LogContext): Promise<Reading> {
  const [tool = "", module = ""] = need.split(" ");
  const language = LANGUAGES[tool] as Language;
  const { title, separator, endings, packages = {} } = language;
  const parts = module.replace(/\.pm$/, "").split(module.includes("/") ? "/" : separator);
  if (parts.some((part) => /^\.*$/.test(part))) return UNCLEAR;
  const top = parts.slice(0, module.startsWith("@") ? 2 : 1).join("/");
  const isOwn = (path: string): boolean => endings.some((ending) => context.own.has(path + ending));
  if (tool !== "node" && isOwn(top) && !(tool === "perl" && parts.length > 1 && !context.own.has(`lib/${top}`))) {
    // A name such as _core or schema_pb2 is made by the build.
    return isOwn(parts.join("/")) || /^_|_pb2/.test(parts.at(-1) ?? "")
      ? UNCLEAR
      : readFile(parts.join("/") + endings[0], hit, context);
  }

  const name = tool === "perl" ? parts.join(separator) : top;
  const path = installedAt(tool === "perl" ? parts.join("/") : top, language, context);
  if (path !== undefined) {
    if (name !== parts.join(separator)) return UNCLEAR;
    const advice = `check that it runs the ${tool} that this module was installed for`;
    return presentHere({ component: name, what: `the ${title} ${name}`, path, advice }, hit);
  }
  const provider = entryIn(packages, name);
  if (!isExpected(name, provider, language, context)) return UNCLEAR;
  const found = finding("log/module-missing", {
    component: name,
    summary: `The log shows that the ${title} ${name}${provider ? `, of the package ${provider},` : ""} is not installed.`,
    evidence: [logEvidence(hit)],
    ...(await remedyFor(tool, name, language, context)),
  });
  return { is: "shown", findings: [found] };
}

/** `need` is the tool, a space, and the component's key among its components in the catalogue. */
export async function readComponent(need: string, hit: Hit, context: LogContext): Promise<Reading> {
  const [tool = "", component = ""] = need.split(" ");
  const name = tool === "php" ? `the extension ${component}` : `its ${component} package`;
  const found = finding("log/module-missing", {
    component: `${tool} ${component}`,
    summary: `The log shows that ${tool} is installed without ${name}.`,
    evidence: [logEvidence(hit)],
    hint: hit.meaning.hint,
    fix: await componentFix(tool, component.toLowerCase(), context),
  });
  return { is: "shown", findings: [found] };
}

function installedAt(path: string, { folders, endings }: Language, { machine, root }: LogContext): string | undefined {
  const { disk, env } = machine;
  const places = folders.flatMap((folder) => {
    const [, variable, rest = folder] = /^\$(\w+)\/(.*)/.exec(folder) ?? [];
    const base = variable ? env.get(variable) : folder.startsWith("/") ? "/" : root.path;
    return base === undefined ? [] : matching(disk, base, rest.replace(/^\//, ""));
  });
  return places
    .flatMap((place) => endings.map((ending) => `${place}/${path}${ending}`))
    .find((file) => disk.stat(file));
}

function isExpected(name: string, provider: string | undefined, language: Language, { root }: LogContext): boolean {
  const manifests = root.matching(language.manifests);
  if (manifests.length === 0 || language.implied?.includes(name)) return true;
  const loose = (text: string): string => text.toLowerCase().replaceAll("_", "-");
  const listed = manifests.flatMap((file) => loose(root.text(file)?.text ?? "").match(/[\w@/.-]+/g) ?? []);
  return [name, provider, `python-${name}`, `py${name}`].some((one) => one && listed.includes(loose(one)));
}

async function remedyFor(
  tool: string,
  name: string,
  { hint }: Language,
  context: LogContext,
): Promise<{ hint?: string; fix?: Fix }> {
  // A system's package is of no use to a virtual environment.
  const isSystems = (await context.machine.tool(tool))?.path.startsWith("/usr/bin/");
  const fix = isSystems ? await componentFix(tool, name, context) : undefined;
  return fix ? { fix } : { hint };
}

/** Only for a component that the catalogue lists: a log never chooses a package. */
async function componentFix(tool: string, component: string, { machine }: LogContext): Promise<Fix | undefined> {
  const keys = Object.values(CATALOGUE.get(tool)?.components ?? {}).flatMap((parts) => Object.keys(parts ?? {}));
  if (!keys.some((key) => key.split(" ").includes(component))) return undefined;
  return installComponent(tool, component, (await machine.tool(tool))?.version ?? undefined);
}
