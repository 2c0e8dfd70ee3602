import { parseHcl } from "../../formats/hcl.ts";
import { parseJson } from "../../formats/json.ts";
import type { Disk } from "../../host/disk.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Field } from "../../project/field.ts";
import type { ReadOptions } from "../../project/file-reader.ts";
import type { Folder } from "../../project/folder.ts";

/** The root module, or a local one that it calls. */
export interface Module {
  readonly folder: Folder;
  readonly versions: readonly Stated[];
  /** Each name is without its host: `hashicorp/aws`. */
  readonly providers: readonly (Stated & { readonly name: string })[];
  readonly calls: readonly Stated[];
}

const OVERRIDE_FILE = /(?:^|_)override\.[a-z.]+$/;

/** Terraform skips hidden files, which editors leave behind. OpenTofu takes a .tofu file in place of its .tf twin. */
export function sourceFiles(folder: Folder, isTofu: boolean): string[] {
  const names = folder.matching(["*.tf", "*.tf.json", ...(isTofu ? ["*.tofu"] : [])]);
  const isReplaced = (name: string): boolean =>
    isTofu && name.endsWith(".tf") && folder.has(`${name.slice(0, -2)}tofu`);
  return names.filter((name) => !name.startsWith(".") && !isReplaced(name)).sort();
}

export function readModules(root: Folder, isTofu: boolean, disk: Disk): Module[] {
  const modules = new Map([[root.path, readModule(root, isTofu)]]);
  for (const { folder, calls } of modules.values()) {
    if (root.isPastLimit("folders", modules.size, "Terraform modules")) break;
    for (const path of calls.filter(isLocal).flatMap(({ spec }) => disk.realPath(folder.pathOf(spec)) ?? [])) {
      if (!modules.has(path)) modules.set(path, readModule(folder.at(path), isTofu));
    }
  }
  return [...modules.values()];
}

export function isLocal({ spec }: Stated): boolean {
  return /^\.\.?[\\/]/.test(spec);
}

export function readHcl(folder: Folder, name: string, options: ReadOptions): Field | undefined {
  return folder.field(name, name.endsWith(".json") ? parseJson : parseHcl, options);
}

/** The blocks of one type, each with its label. */
export function labelled(blocks: Field): [string, Field][] {
  const entries = blocks.items().flatMap((block) => block.entries());
  return entries.flatMap(([label, bodies]) => bodies.items().map((body): [string, Field] => [label, body]));
}

export function withoutHost(address: string): string {
  return address.toLowerCase().split("/").slice(-2).join("/");
}

function readModule(folder: Folder, isTofu: boolean): Module {
  const options = { refusedBy: isTofu ? "OpenTofu" : "Terraform" };
  const files = sourceFiles(folder, isTofu).flatMap((name) => readHcl(folder, name, options) ?? []);
  const overrides = files.filter(({ file }) => OVERRIDE_FILE.test(file.name.replace(/.*\//, "")));
  // What an override file declares of a kind takes the place of the other files' declarations.
  function declared<T>(type: string, read: (block: Field) => T[]): T[] {
    const inFiles = (some: Field[]): T[] => some.flatMap((file) => file.get(type).items()).flatMap(read);
    const overriding = inFiles(overrides);
    return overriding.length > 0 ? overriding : inFiles(files);
  }
  return {
    folder,
    versions: declared("terraform", (block) => stated(block.get("required_version"))),
    providers: declared("terraform", (block) =>
      labelled(block.get("required_providers")).flatMap(([local, entry]) => {
        const name = withoutHost(entry.get("source").text ?? `hashicorp/${local}`);
        return stated(entry.get("version")).map((range) => ({ ...range, name }));
      }),
    ),
    calls: declared("module", (block) => labelled(block).flatMap(([, call]) => stated(call.get("source")))),
  };
}

function stated(field: Field): Stated[] {
  const { text, keys } = field;
  return text ? [{ spec: text, source: { ...field.evidence(), excerpt: `${keys.at(-1)} = "${text}"` } }] : [];
}
