import { basename, dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { lastOfEach } from "../../collections.ts";
import { FormatError } from "../../formats/parsed.ts";
import { Disk } from "../../host/disk.ts";
import type { Host } from "../../host/host.ts";
import { FileReader } from "../../project/file-reader.ts";
import { Folder } from "../../project/folder.ts";
import { UsageError } from "../../report/errors.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Finding } from "../../report/types.ts";
import { isWithin, portablePath } from "../files/inside.ts";
import { findingsAcross } from "./across-files.ts";
import { checkCode, type Script } from "./check-code.ts";
import { type CodeRuleId, isSilenced, unreadable } from "./findings.ts";
import type { Language } from "./language.ts";
import { checkManifest, manifestAt } from "./manifests/index.ts";
import { readSettings, type Settings } from "./settings.ts";
import { contextSnippets } from "./sources/context.ts";
import { type SourceKind, sourceKindOf } from "./sources/kinds.ts";
import { readSource } from "./sources/read.ts";
import { filesUnder } from "./sources/walk.ts";
import { FOLDERS } from "./tables.ts";
import type { IsWatched } from "./watched-data.ts";

/** What findings call the text that came as an argument. */
const CONTEXT = "<context>";

export interface LintScope {
  /** Files are named from here, and its `.repro/rules.yaml` applies. A real path. */
  readonly root: string;
  /** The search for a lock file goes no higher. */
  readonly top: string;
  readonly isConfined: boolean;
  readonly isWatched: IsWatched;
  readonly signal?: AbortSignal;
}

/** One run of the rules, which gathers the findings of all that it is shown. */
export class Linter {
  readonly rules: readonly CodeRuleId[];
  readonly checked = { code_files: 0, manifests: 0 };
  readonly languages = new Set<Language>();
  readonly #states: Settings["states"];
  readonly #host: Host;
  readonly #scope: LintScope;
  readonly #findings: Finding[] = [];
  readonly #scripts: Script[] = [];
  readonly #seen = new Set<string>();

  constructor(host: Host, scope: LintScope) {
    this.#host = host;
    this.#scope = scope;
    const { rules, states, findings } = this.#inFolder(scope.root, readSettings);
    this.#add(findings);
    this.rules = rules;
    this.#states = states;
  }

  /** What two files include, or a line does twice, is reported once. */
  outcome(): { findings: Finding[]; silenced: number } {
    const all = [...findingsAcross(this.#scripts, this.#scope.isWatched), ...this.#findings];
    const distinct = lastOfEach(all, (found) => `${found.rule_id} ${found.summary}`);
    const findings = distinct
      .filter(({ state, rule_id, evidence }) => state === "UNKNOWN" || !isSilenced(evidence[0]?.excerpt, rule_id))
      .map((found) => ({ ...found, state: this.#states.get(found.rule_id) ?? found.state }));
    return { findings, silenced: distinct.length - findings.length };
  }

  async folder(path: string): Promise<void> {
    for (const found of filesUnder(this.#host.files, path)) {
      if (found.isUnlistedFolder) this.#cannotRead(found.path, "you may not list that folder");
      // A server has to hear in between whether the call is still wanted.
      else if (this.#check(found.path, sourceKindOf(found.path))) await nextTurn();
      this.#scope.signal?.throwIfAborted();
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
    for (const snippet of snippets) this.languages.add(snippet.language);
    this.#scripts.push(...checkCode(CONTEXT, snippets, this.rules));
    if (snippets.length > 0) this.checked.code_files++;
    else this.#add([unreadable(fileEvidence(CONTEXT), "none of its fenced blocks is in a language that has rules")]);
    const { root } = this.#scope;
    for (const name of this.#host.files.list(root) ?? []) this.#check(this.#host.path.join(root, name), undefined);
  }

  /** Says whether it is a kind of file that has rules. */
  #check(path: string, kind: SourceKind | undefined): boolean {
    const manifest = manifestAt(path);
    if (!kind && !manifest) return false;
    if (this.#seen.has(path)) return true;
    this.#seen.add(path);
    if (kind) this.#code(path, kind);
    else if (manifest && this.rules.includes("env-pinned")) {
      this.checked.manifests++;
      this.#inFolder(dirname(path), (folder) => this.#add(checkManifest(manifest, folder, basename(path))));
    }
    return true;
  }

  #code(path: string, kind: SourceKind): void {
    const outcome = readSource(this.#newDisk(), path, kind.mostBytes);
    const rules = this.rules.filter((id) => id !== "no-hardcoded-paths" || !FOLDERS.settingsFile.test(basename(path)));
    try {
      if ("cause" in outcome) this.#cannotRead(path, outcome.cause);
      else {
        const snippets = kind.snippets(outcome.text);
        for (const { language } of snippets) this.languages.add(language);
        this.#scripts.push(...checkCode(this.#nameOf(path), snippets, rules));
        this.checked.code_files++;
      }
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      this.#cannotRead(path, error.message, error.line);
    }
  }

  /** Each use has a reader of its own, so that what it has read is let go. */
  #inFolder<T>(path: string, use: (folder: Folder) => T): T {
    const { root, top, isConfined } = this.#scope;
    const confinedTo = isConfined ? root : undefined;
    const reader = new FileReader(this.#newDisk(), confinedTo);
    const result = use(new Folder({ reader, root, top: isWithin(top, path) ? top : path }, path));
    this.#add(reader.problems.map(({ file, line, cause }) => unreadable(fileEvidence(file, undefined, line), cause)));
    return result;
  }

  #newDisk(): Disk {
    const { root, top, isConfined } = this.#scope;
    const disk = new Disk(this.#host, isConfined ? root : undefined);
    disk.keepLinksWithin(top);
    return disk;
  }

  #cannotRead(path: string, cause: string, line?: number): void {
    this.#add([unreadable(fileEvidence(this.#nameOf(path), undefined, line), cause)]);
  }

  #nameOf(path: string): string {
    return portablePath(this.#scope.root, path);
  }

  #add(findings: readonly Finding[]): void {
    for (const found of findings) this.#findings.push(found);
  }
}
