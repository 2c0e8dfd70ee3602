import { basename, dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Disk } from "../../host/disk.ts";
import type { Host } from "../../host/host.ts";
import { FileReader } from "../../project/file-reader.ts";
import { Folder } from "../../project/folder.ts";
import { UsageError } from "../../report/errors.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Finding } from "../../report/types.ts";
import { isWithin, portablePath } from "../files/inside.ts";
import { checkCode, type Script } from "./check-code.ts";
import { CODE_RULE_IDS, unreadable } from "./findings.ts";
import type { Language } from "./language.ts";
import { checkManifest, manifestAt } from "./manifests/index.ts";
import { readSettings, type Settings } from "./settings.ts";
import { contextSnippets } from "./sources/context.ts";
import { filesUnder, readSource, type SourceKind, sourceKindOf } from "./sources/files.ts";
import type { Snippet } from "./sources/snippet.ts";
import { FOLDERS } from "./tables.ts";

/** What findings call the text that came as an argument. */
const CONTEXT = "<context>";

export interface LintScope {
  /** Files are named from here, and its `.repro/rules.yaml` applies. A real path. */
  readonly root: string;
  /** The search for a lock file goes no higher. */
  readonly top: string;
  readonly confinedTo?: string;
}

/** One run of the rules, which gathers what they find in all that it is shown. */
export class Linter {
  readonly settings: Settings;
  readonly checked = { code_files: 0, manifests: 0 };
  readonly languages = new Set<Language>();
  readonly scripts: Script[] = [];
  /** Those that come from no script. */
  readonly findings: (Finding | readonly Finding[])[] = [];
  readonly #host: Host;
  readonly #scope: LintScope;
  readonly #seen = new Set<string>();

  constructor(host: Host, scope: LintScope) {
    this.#host = host;
    this.#scope = scope;
    this.settings = this.#inFolder(scope.root, readSettings);
    this.findings.push(this.settings.findings);
  }

  async folder(top: string, signal: AbortSignal | undefined): Promise<void> {
    for (const { path, isUnlistedFolder } of filesUnder(this.#host.files, top)) {
      if (isUnlistedFolder) this.#cannotRead(portablePath(this.#scope.root, path), "you may not list that folder");
      // A server has to hear in between whether the call is still wanted.
      else if (this.#check(path, sourceKindOf(path))) await nextTurn();
      signal?.throwIfAborted();
    }
  }

  /** A file that was asked for by name, as `argument`. */
  file(path: string, argument: string): void {
    const firstLine = new Disk(this.#host).head(path)?.toString();
    if (this.#check(path, sourceKindOf(path, firstLine) ?? sourceKindOf(argument))) return;
    const known = "Python, R, Julia, JavaScript, TypeScript, a notebook, an Rmd or qmd document, or a manifest";
    throw new UsageError("bad-argument", `No rule applies to "${argument}", which is not ${known}.`);
  }

  /** Text has no folder of its own, so its environment is that of the root. */
  context(text: string, language: Language | undefined): void {
    const snippets = contextSnippets(text.replace(/\r\n?/g, "\n"), language);
    if (snippets.length > 0) this.#checkCode(CONTEXT, snippets);
    else this.#cannotRead(CONTEXT, "none of its fenced blocks is in a language that has rules");
    const { root } = this.#scope;
    for (const name of this.#host.files.list(root) ?? []) this.#check(join(root, name), undefined);
  }

  /** Says whether it is a kind of file that has rules. */
  #check(path: string, kind: SourceKind | undefined): boolean {
    const manifest = manifestAt(path);
    if (!kind && !manifest) return false;
    if (this.#seen.has(path)) return true;
    this.#seen.add(path);
    if (kind) this.#checkSource(path, kind);
    else if (manifest && !this.settings.off.includes("env-pinned")) {
      this.checked.manifests++;
      this.#inFolder(dirname(path), (folder) => this.findings.push(checkManifest(manifest, folder, basename(path))));
    }
    return true;
  }

  #checkSource(path: string, kind: SourceKind): void {
    const name = portablePath(this.#scope.root, path);
    const outcome = readSource(this.#newDisk(), path, kind);
    if ("cause" in outcome) this.#cannotRead(name, outcome.cause, outcome.line);
    else this.#checkCode(name, outcome);
  }

  #checkCode(name: string, snippets: readonly Snippet[]): void {
    // A file of settings is the place for local paths.
    const off = [...this.settings.off, FOLDERS.settingsFile.test(basename(name)) && "no-hardcoded-paths"];
    const rules = CODE_RULE_IDS.filter((id) => !off.includes(id));
    for (const { language } of snippets) this.languages.add(language);
    this.scripts.push(...checkCode(name, snippets, rules));
    this.checked.code_files++;
  }

  /** Each use has a reader of its own, so that what it has read is let go. */
  #inFolder<T>(path: string, use: (folder: Folder) => T): T {
    const { root, top, confinedTo } = this.#scope;
    const reader = new FileReader(this.#newDisk(), confinedTo);
    const result = use(new Folder({ reader, root, top: isWithin(top, path) ? top : path }, path));
    for (const { file, cause, line } of reader.problems) this.#cannotRead(file, cause, line);
    return result;
  }

  #newDisk(): Disk {
    const disk = new Disk(this.#host, this.#scope.confinedTo);
    disk.keepLinksWithin(this.#scope.top);
    return disk;
  }

  #cannotRead(name: string, cause: string, line?: number): void {
    this.findings.push(unreadable(fileEvidence(name, undefined, line), cause));
  }
}
