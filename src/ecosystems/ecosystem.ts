import type { Host } from "../host/host.ts";
import type { Machine } from "../machine/machine.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import type { Policy } from "../project/policy.ts";
import { type Finding, type Findings, listOfFindings } from "../report/finding.ts";
import type { Settings } from "../report/setting.ts";
import type { InstalledPackage } from "../report/types.ts";
import type { StackRow } from "./rows.ts";
import type { PackageInstall } from "./shared/package-install.ts";

type FromRow = "pins" | "lockfiles" | "variables" | "isAuxiliary" | "isAlternativeTo" | "drives";

/** How an ecosystem shows in a checkout. Every scan loads this much of each, so it imports little. */
export interface Ecosystem extends Pick<StackRow, FromRow> {
  readonly name: string;
  /** Files that make a folder one of its projects: whole names, or `*` and an ending. */
  readonly manifests: readonly string[];
  /**
   * `folder` (the default): each folder with a manifest is judged, unless a workspace lists it.
   * `tree`: a manifest below another belongs to the upper one's build.
   * `last-resort`: a manifest counts only in the root of a project that has no other build.
   * `project`: judged once, at the root, whatever files are there.
   */
  readonly scope?: "folder" | "tree" | "last-resort" | "project";
  /** A machine with none of these is not set up for it. */
  readonly mainTools?: readonly string[];
  /** Whether a file in `folder` that has a manifest's name is really one of its own. */
  confirms?(folder: Folder): boolean;
  /** Whether a folder that no manifest accounts for is one of its projects all the same, as a Makefile with C sources is. */
  recognises?(folder: Folder): boolean;
  /** Whether its manifest in `folder` builds nothing, and serves only tests, linters or an index of packages. */
  isTooling?(folder: Folder): boolean;
  /** The ecosystems whose toolchain its build in `folder` downloads, so that the machine needs none. */
  brings?(folder: Folder): readonly string[];
  /** The patterns by which a workspace in `folder` lists its members. */
  workspace?(folder: Folder): readonly string[];
  /** False where it would find nothing to look at, so that the rest need not be loaded. */
  concerns?(observation: Observation): boolean;
  /** The rest of it, which only a project of its kind pays for. */
  load(): Promise<{ examine(observation: Observation): Promise<Observed> }>;
}

/** What an ecosystem may look at. */
export interface Observation {
  readonly folder: Folder;
  /** The members of the workspace in `folder`. */
  readonly members: readonly Folder[];
  /** The main build can do without what is in `folder`. */
  readonly isSide?: boolean;
  readonly project: ProjectView;
  readonly machine: Machine;
}

export interface ProjectView {
  readonly root: Folder;
  /** The folder that holds `.git`. */
  readonly repository: Folder | undefined;
  /** Lets a check see the project's other builds. Side projects are left out. */
  readonly subprojects: readonly MainSubproject[];
  readonly policy: Policy;
  /** Tells the gate of a setting that was read from a file, so that a secret value is hidden wherever it turns up. */
  noteSetting(name: string, value: string): void;
  /** Records that the project refers to a variable. A snapshot says whether it is set, and no more. */
  noteVariable(name: string, isSetInFile?: boolean): void;
}

export interface MainSubproject {
  readonly ecosystem: string;
  readonly isAuxiliary: boolean;
  readonly folder: Folder;
  readonly members: readonly Folder[];
}

export interface LiveContext {
  readonly host: Host;
  readonly purpose: "doctor" | "preflight";
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

/** By the name that a row's `heededBy` has for the tool. */
export type ToolSettings = Readonly<Record<string, Settings | undefined>>;

/** It may read files through the facts, and starts no program. */
export type Check<Facts> = (facts: Facts) => Findings;

export interface Examination<Facts> {
  /** Gathers what several checks share, and all that takes a program to tell. It judges none of it. */
  observe(observation: Observation): Facts | Promise<Facts>;
  /** What the facts ask of the machine. It is judged together with every other ecosystem's needs. */
  needs?(facts: Facts): readonly Need[];
  /** The settings of its tools, for `rules/settings/`. Under the ecosystem's own name stands the environment by default. */
  settings?(facts: Facts): ToolSettings;
  /** Its manifests' dependencies, for the steps of `rules/after-install.json`. */
  installs?(facts: Facts): readonly PackageInstall[];
  readonly checks?: readonly Check<Facts>[];
  packages?(facts: Facts): readonly InstalledPackage[];
  /** What can change with no file changing: daemons, ports, free space. It runs on every call, cached or not. */
  live?(facts: Facts, context: LiveContext): Promise<readonly Finding[]>;
}

/** An ecosystem's facts about one folder, with their type hidden from the pipeline. */
export interface Observed {
  needs(): readonly Need[];
  settings(): ToolSettings;
  installs(): readonly PackageInstall[];
  readonly checks: readonly (() => readonly Finding[])[];
  packages(): readonly InstalledPackage[];
  readonly live?: (context: LiveContext) => Promise<readonly Finding[]>;
}

export function defineExamination<Facts>(
  examination: Examination<Facts>,
): (observation: Observation) => Promise<Observed> {
  const { observe, needs, settings, installs, checks = [], packages, live } = examination;
  return async (observation) => {
    const facts = await observe(observation);
    return {
      needs: () => needs?.(facts) ?? [],
      settings: () => settings?.(facts) ?? {},
      installs: () => installs?.(facts) ?? [],
      checks: checks.map((check) => () => listOfFindings(check(facts))),
      packages: () => packages?.(facts) ?? [],
      live: live && ((context) => live(facts, context)),
    };
  };
}
