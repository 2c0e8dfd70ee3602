import type { Parsed } from "../../../formats/parsed.ts";
import { parseLastYamlDocument } from "../../../formats/yaml/index.ts";
import { readOutline } from "../../../formats/yaml/outline.ts";
import type { Field } from "../../../project/field.ts";
import { DEPENDENCY_KINDS } from "../files.ts";
import { type Locked, type Lockfile, listOf, splitAtVersion, tableOf, textOf } from "./lockfile.ts";

/** Checksums and peers, in the layout that pnpm writes. They are half of the file, and nothing here uses them. */
const UNUSED =
  /^ {4}(?:resolution: \{[^{}\n]*\}|(?:resolution|peerDependencies(?:Meta)?|transitivePeerDependencies):(?:\n {6}.*)+)$/gm;

export function parsePnpmLock(text: string): Parsed {
  // From version 11, a document about pnpm itself comes first.
  const last = text.slice(text.lastIndexOf("\n---\n") + 1).replace(/^---\n/, "");
  const packagesAt = last.indexOf("\npackages:\n");
  const value =
    packagesAt === -1 ? undefined : readOutline(last.slice(0, packagesAt) + last.slice(packagesAt).replace(UNUSED, ""));
  return value ? { value, lineOf: (path) => parseLastYamlDocument(text).lineOf(path) } : parseLastYamlDocument(text);
}

/** pnpm-lock.yaml. A key is `/name/1.0.0_peers` in format 5, `/name@1.0.0(peers)` in 6, and has no slash from 9. */
export function pnpmLockfile(yaml: Field): Lockfile {
  const version = yaml.get("lockfileVersion").text ?? "";
  const format = Number.parseInt(version, 10);
  const importers = yaml.get("importers").value;
  const described = tableOf(yaml.get("packages").value);
  const nodes = yaml.get("snapshots").exists ? tableOf(yaml.get("snapshots").value) : described;
  const known = (key: string): string | undefined => (Object.hasOwn(nodes, key) ? key : undefined);
  const idOf = (name: string, reference: unknown): string | undefined =>
    known(`${name}@${reference}`) ??
    known(`/${name}@${reference}`) ??
    known(`/${name}/${reference}`) ??
    known(String(reference));

  const packages = new Map<string, Locked>();
  for (const [key, value] of Object.entries(nodes)) {
    const node = tableOf(value);
    const uses = tableOf(node.dependencies);
    const [bare = ""] = key.split("(", 1);
    const about = Object.hasOwn(described, bare) ? tableOf(described[bare]) : node;
    const [name, release] = format < 6 ? splitOldKey(key) : splitAtVersion(bare.replace(/^\//, ""));
    packages.set(key, {
      name: textOf(about.name) ?? name,
      version: textOf(about.version) ?? release,
      node: textOf(tableOf(about.engines).node),
      hasScript: about.requiresBuild === "true",
      os: listOf(about.os),
      cpu: listOf(about.cpu),
      requires: Object.keys(uses)
        .map((one) => idOf(one, uses[one]))
        .filter((id) => id !== undefined),
      optional: Object.keys(tableOf(node.optionalDependencies)),
    });
  }

  return {
    name: yaml.file.name,
    format: `pnpm ${format}`,
    source: yaml.file.evidence(undefined, `lockfileVersion: ${version}`),
    packages,
    document: yaml,
    entryFor({ place }, { name }) {
      const importer = tableOf(place === "." && importers === undefined ? yaml.value : tableOf(importers)[place]);
      const kind = DEPENDENCY_KINDS.find((one) => Object.hasOwn(tableOf(importer[one]), name));
      if (!kind) return undefined;
      const entry = tableOf(importer[kind])[name];
      const { specifier = tableOf(importer.specifiers)[name], version = entry } = tableOf(entry);
      return { id: idOf(name, version), spec: textOf(specifier) };
    },
  };
}

function splitOldKey(key: string): [string, string] {
  const [, name = key, version = ""] = /^\/((?:@[^/]+\/)?[^/]+)\/([^_]+)/.exec(key) ?? [];
  return [name, version];
}
