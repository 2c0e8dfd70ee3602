import { posix } from "node:path";
import type { Folder } from "../../project/folder.ts";
import type { WantedPort } from "../shared/ports.ts";
import { type Compose, itemsOf, type Place, type Service, settingsOf, textOf, within } from "./compose.ts";
import { missingFile } from "./missing-file.ts";

export interface Build {
  readonly context: Folder;
  /** From the context. */
  readonly dockerfile: string;
}

const PORT_MAPPING = /^(?:(.*):)?([1-9]\d{0,4})(?:-(\d{1,5}))?:([\d-]*)(?:\/(\w*))?$/;

/** Has `compose` note each file that the services need and that is not there. */
export function requireFiles(compose: Compose, services: readonly Service[]): void {
  const all = (key: string): Place[] => services.flatMap((service) => settingsOf(service, key)).flatMap(itemsOf);
  for (const entry of all("env_file")) {
    if (textOf(within(entry, "required")) === "false") continue;
    compose.require(entry.field.text === undefined ? within(entry, "path") : entry, "an env_file");
  }
  for (const entry of all("label_file")) compose.require(entry, "a label_file");
  for (const kind of ["secrets", "configs"]) {
    for (const name of new Set(all(kind).flatMap((use) => textOf(use) ?? textOf(within(use, "source")) ?? []))) {
      const file = compose.documents
        .map((one) => within(one, kind, name, "file"))
        .findLast(({ field }) => field.exists);
      if (file) compose.require(file, `one of its ${kind}`);
    }
  }
}

/** What a service builds from. A context or Dockerfile that is not there is noted on `compose`. */
export function buildOf(compose: Compose, service: Service): Build[] {
  const builds = settingsOf(service, "build").filter(({ field }) => field.value !== null);
  const last = (key: string): Place | undefined =>
    builds
      .map((build) => (key === "context" && build.field.text ? build : within(build, key)))
      .findLast(({ field }) => field.exists);
  const [contextAt, fileAt] = [last("context"), last("dockerfile")];
  const anchor = contextAt ?? builds[0];
  // With an image as well, Compose pulls that and builds only if it must.
  const canPull = settingsOf(service, "image").length > 0;
  const path = contextAt ? (canPull ? textOf(contextAt) : compose.require(contextAt, "a build context")) : ".";
  const dockerfile = fileAt ? textOf(fileAt) : "Dockerfile";
  if (!anchor || !path || !dockerfile || last("dockerfile_inline") || !compose.exists(anchor.base, path)) return [];

  const context = anchor.base.at(path);
  const isThere = compose.exists(context, dockerfile);
  if (isThere || (!fileAt && context.has("dockerfile"))) return [{ context, dockerfile }];
  if (!canPull && isThere === false) {
    const written = posix.join(contextAt?.field.text ?? ".", fileAt?.field.text ?? dockerfile);
    const source = (fileAt ?? anchor).field.evidence();
    compose.missing.push(missingFile(context, dockerfile, written, source));
  }
  return [];
}

/** The host ports that are fixed. For `"3000"` Docker picks one, and for a range with one target, any that is free. */
export function publishedPorts(service: Service): (WantedPort & { readonly target: number })[] {
  return settingsOf(service, "ports")
    .flatMap(itemsOf)
    .flatMap((entry) => {
      const long = (key: string): string => textOf(within(entry, key)) ?? "";
      const text = textOf(entry) ?? `${long("host_ip")}:${long("published")}:${long("target")}/${long("protocol")}`;
      const [, host = "", from, to, target = "", protocol] = PORT_MAPPING.exec(text) ?? [];
      if (from === undefined || (to !== undefined && !target.includes("-"))) return [];
      return {
        number: Number(from),
        last: Number(to ?? from),
        target: Number.parseInt(target, 10),
        protocol: protocol === "udp" ? "udp" : "tcp",
        address: host.replace(/^0\.0\.0\.0$|^\[?::\]?$|[[\]]/g, "") || undefined,
        source: entry.field.evidence(),
      };
    });
}
