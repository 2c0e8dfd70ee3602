import routes from "../../../rules/installers/routes.json" with { type: "json" };
import { CATALOGUE } from "../../machine/catalogue.ts";
import { helperPackage } from "../../machine/helper-programs.ts";
import { fromTemplate, type ShellCommand } from "../../report/shell.ts";
import { compareVersions, releaseNumbers } from "../../versions/compare.ts";
import type { Offers } from "../offers.ts";

/** A row of `rules/installers/routes.json`: how to get a tool, where one package name does not say it all. */
export interface RouteRow {
  /** For each installer, the ways to get it, the usual one first. They replace the catalogue's name. */
  readonly packages?: Readonly<Record<string, readonly PackageRow[] | undefined>>;
  /** Tools that come with it and share its version. */
  readonly includes?: readonly string[];
  /** New releases of its carrier come without it. */
  readonly isNoLongerCarried?: boolean;
  /** The variable by which builds choose a copy, whatever is on PATH. */
  readonly homeVariable?: string;
  /** The runtime that has to come first. A distribution's package would bring its own along. */
  readonly runsOn?: string;
  /** Even its maker's build lacks some of its components. */
  readonly hasOptionalComponents?: boolean;
  /** For a runtime older than the key: the last release line that runs on it. The oldest comes first. */
  readonly newestOn?: Readonly<Record<string, string>>;
  /** The last release that is published under its package name. */
  readonly publishedUpTo?: string;
  readonly flags?: Readonly<Record<string, string | undefined>>;
  /** Another tool that can install any version of it. */
  readonly through?: {
    readonly tool: string;
    readonly command: string;
    /** Its word for the newest version, which is taken in place of a floor. */
    readonly newest?: string;
    /** What to ask for where any version will do. */
    readonly usual?: string;
    readonly writesBesideTool?: boolean;
  };
  /** A tool whose package cannot stay beside its own, and the command with which it then supplies that tool. */
  readonly displaces?: { readonly tool: string; readonly restore: string };
  /** Ends "Get it from ...". */
  readonly maker?: string;
}

/** With `{major}` or `{minor}`, it stands for a package of each release line. */
export interface PackageRow {
  /** The first one's version is the tool's. */
  readonly names: string;
  /** Makes it the copy that runs. */
  readonly use?: string;
  /** An older package of this name is another program, as Compose 1 is. */
  readonly since?: string;
}

export interface PackageChoice {
  readonly names: readonly string[];
  readonly use?: ShellCommand;
  /** Its name holds a release line, as python3.12 does. */
  readonly isVersioned: boolean;
}

const ROUTES = new Map(Object.entries<RouteRow>(routes));

export function routesOf(tool: string): RouteRow {
  return ROUTES.get(tool) ?? {};
}

export function packageRows(tool: string, installer: string): readonly PackageRow[] {
  const names = CATALOGUE.get(tool)?.packages?.[installer] ?? helperPackage(tool, installer);
  return routesOf(tool).packages?.[installer] ?? (names === undefined ? [] : [{ names }]);
}

/** The ways in which an installer offers a tool, the best first. Release lines are looked up only once they are reached. */
export function* packageChoices(
  rows: readonly PackageRow[],
  offers: Offers,
  order: "oldest" | "newest",
): Generator<PackageChoice> {
  for (const { names, use, since } of rows) {
    const [first = ""] = names.split(" ");
    if (since !== undefined && compareVersions(offers.versionOf(first) ?? "0", since) < 0) continue;
    const isVersioned = first.includes("{");
    const lines = isVersioned ? offeredLines(first, offers) : offers.has(first) ? [{}] : [];
    for (const line of order === "oldest" ? lines : lines.reverse()) {
      const filled = names.replace(/\{(\w+)\}/g, (_, key: string) => line[key] ?? "");
      yield { names: filled.split(" "), use: use === undefined ? undefined : fromTemplate(use, line), isVersioned };
    }
  }
}

function offeredLines(template: string, offers: Offers): Record<string, string | undefined>[] {
  const pattern = new RegExp(`^${template.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>\\d+)")}$`);
  return offers
    .startingWith(template.slice(0, template.indexOf("{")))
    .filter((name) => pattern.test(name))
    .sort((a, b) => compareVersions(offers.versionOf(a) ?? "", offers.versionOf(b) ?? ""))
    .map((name) => ({ ...pattern.exec(name)?.groups }));
}

/** The packages of a piece of a tool. None if it comes with the tool, and `undefined` if we do not know it. */
export function componentPackages(
  tool: string,
  component: string,
  installer: string,
  version: string | undefined,
): string[] | undefined {
  const rows = Object.entries(CATALOGUE.get(tool)?.components?.[installer] ?? {});
  const template = rows.find(([components]) => components.split(" ").includes(component))?.[1];
  const [major, minor] = releaseNumbers(version ?? "");
  const withLine = (part: string): string =>
    minor === undefined ? "" : part.replace("major", String(major)).replace("minor", String(minor));
  return template
    ?.replace("{name}", component)
    .replace(/\{([^}]+)\}/g, (_, part: string) => withLine(part))
    .split(" ")
    .filter(Boolean);
}
