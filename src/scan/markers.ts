// Which ecosystems a folder's files show.
import { remembered } from "../collections.ts";
import type { Ecosystem } from "../ecosystems/ecosystem.ts";
import type { Folder } from "../project/folder.ts";
import { REGISTRY } from "./registry.ts";

/** By the first name of a manifest's path in lower case, or by its last ending. */
const BY_MARKER = new Map<string, Ecosystem[]>();
for (const ecosystem of REGISTRY.filter(({ scope }) => scope !== "last-resort")) {
  for (const manifest of ecosystem.manifests) {
    const key = manifest.startsWith("*") ? endingOf(manifest) : (manifest.split("/")[0] ?? "");
    remembered(BY_MARKER, key.toLowerCase(), () => []).push(ecosystem);
  }
}

/** The ecosystems that have a manifest in `folder`. A walk asks this of every folder, so a miss is one look-up a name. */
export function ecosystemsIn(folder: Folder): Ecosystem[] {
  const likely = new Set<Ecosystem>();
  for (const { name } of folder.entries()) {
    const lower = name.toLowerCase();
    for (const ecosystem of BY_MARKER.get(lower) ?? []) likely.add(ecosystem);
    for (const ecosystem of BY_MARKER.get(endingOf(lower)) ?? []) likely.add(ecosystem);
  }
  return likely.size === 0 ? [] : REGISTRY.filter((one) => likely.has(one) && hasManifest(one, folder));
}

export function ecosystemsPinnedIn(folder: Folder): Ecosystem[] {
  return REGISTRY.filter(({ pins }) => pins && folder.matching(pins).length > 0);
}

export function hasManifest({ manifests, confirms }: Ecosystem, folder: Folder): boolean {
  return folder.matching(manifests).length > 0 && (confirms?.(folder) ?? true);
}

function endingOf(name: string): string {
  return `*${name.slice(name.lastIndexOf("."))}`;
}
