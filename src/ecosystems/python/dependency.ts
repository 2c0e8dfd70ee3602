import { normalName } from "../../formats/python-name.ts";
import type { Evidence } from "../../report/types.ts";

/** A package that a manifest or a lockfile asks for. */
export interface Dependency {
  /** Normalised. */
  readonly name: string;
  /** `undefined` where any version will do, or a URL or a path stands in its place. */
  readonly range?: string;
  readonly grammar: "pep440" | "poetry";
  readonly marker?: string;
  readonly extras?: readonly string[];
  /** `main` is always installed, `dev` unless it is switched off, `optional` only when it is asked for. */
  readonly group: "main" | "dev" | "optional";
  readonly groupName?: string;
  /** Worked out on demand, since finding a line is costly. */
  source(): Evidence;
}

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[([^\]]*)\]\s*)?(?=$|[(<>=!~@])/;
const ARCHIVE = /\.(?:whl|zip|tar\.gz|tgz)$/;

/** `1.2` of `==1.2`. */
export function pinnedIn(range: string | undefined): string | undefined {
  return /^==([\d.]+)$/.exec(range ?? "")?.[1];
}

/** A PEP 508 requirement. Nothing for a bare URL or path, which names no package. */
export function parseRequirement(text: string, group: Dependency["group"], source: () => Evidence): Dependency[] {
  const [head = "", ...marker] = text.trim().split(";");
  const [named, name, listed] = REQUIREMENT.exec(head) ?? [];
  if (named === undefined || name === undefined || ARCHIVE.test(name)) return [];
  const versions = head.slice(named.length).replace(/[()\s]/g, "");
  const range = versions === "" || versions.startsWith("@") ? undefined : versions;
  const extras = listed?.split(",").map((extra) => normalName(extra.trim()));
  const condition = marker.join(";").trim() || undefined;
  return [{ name: normalName(name), range, grammar: "pep440", marker: condition, extras, group, source }];
}
