import cargoFeatures from "../../../rules/features/rust.json" with { type: "json" };
import table from "../../../rules/rust.json" with { type: "json" };
import { firstOfEach, lastOfEach } from "../../collections.ts";
import { blocks, floorNeed, LISTED, type Outcome, rangeNeed, warns } from "../../needs/declared.ts";
import { featureNeeds } from "../../needs/features.ts";
import { accepts, describeNeed, isConstrained, type Need } from "../../needs/need.ts";
import type { Field } from "../../project/field.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { run, runIn } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { tools } from "../../report/subject.ts";
import { compareVersions } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import { releaseTooOld } from "../shared/compiling.ts";
import type { RustBuild } from "./build.ts";
import { isNightly } from "./toolchain-file.ts";

/** Releases of a crate that stop compiling at some Rust. */
interface BrokenReleases {
  readonly versions: readonly string[];
  readonly since: string;
  readonly isOnlyNightly?: boolean;
  /** The faulty code is behind features, which lock this dependency. */
  readonly onlyWith?: string;
}

const IF_COMPILED = warns("cargo refuses to build, if this platform and these features use that crate.");
const BROKEN = new Map<string, BrokenReleases>(Object.entries(table.broken));

/** `rust-version`, and the floors that follow from how the manifests and the lockfile are written. */
export function floorNeeds(facts: RustBuild): Need[] {
  const { rustc, cargo, root, crates, lockfile } = facts;
  if (!root) return [];
  // Where the two are one release, one finding will do for both.
  const reader = cargo?.version && rustc?.version && cargo.version !== rustc.version ? "cargo" : "rust";
  const editions = crates
    .filter(({ manifest }) => !manifest.get("cargo-features").exists)
    .map((crate) => crate.setting("edition"));
  const edition = firstOfEach(editions, ({ text }) => text);
  const features = featureNeeds(cargoFeatures, "cargo", { edition, manifest: [root], lockFormat: [lockfile.format] });
  const needs = [
    ...rustVersionNeeds(facts),
    ...features.map((need) => ({ ...need, anyOf: tools(reader) })),
    ...dependencyFloors(facts),
  ];
  const remedy = remedyFor(facts);
  return needs.map((need) => ({ ...need, remedy }));
}

/** A pin such as `1.70` that rustup has yet to fetch gives no version to judge, but it does give a ceiling. */
export function pinBelowFloor(facts: RustBuild): Finding | undefined {
  const choice = facts.rustc?.shim?.choice;
  if (choice?.does !== "download" || !/^\d+\.\d+$/.test(choice.absent.wanted)) return undefined;
  const { wanted, chosenBy } = choice.absent;
  const floor = floorNeeds(facts)
    .filter(isConstrained)
    .find(({ constraint }) => constraint.ifUnmet === "BLOCKED" && accepts(constraint, `${wanted}.99`) === false);
  if (!floor) return undefined;
  return finding("rust/version-mismatch", {
    component: "rust",
    summary: `${chosenBy.path ?? chosenBy.excerpt} selects ${wanted}, but ${describeNeed(floor)}.`,
    required: floor.constraint.spec,
    evidence: [floor.source, chosenBy],
    hint: "Select a newer toolchain there.",
  });
}

export function crateTooOld({ notable, lockfile, graph, rustc, folder }: RustBuild): Finding[] {
  // Without a lockfile, cargo takes the newest release.
  if (!lockfile.format || !rustc?.version) return [];
  const rust = rustc.version;
  return notable.flatMap((crate) => {
    const { name, version, uses } = crate;
    const broken = BROKEN.get(name);
    if (!broken?.versions.some((range) => satisfies("cargo", range, version))) return [];
    const { since, isOnlyNightly, onlyWith } = broken;
    if (!satisfies("minimum", since, rust) || (isOnlyNightly && !isNightly(rust))) return [];
    if (onlyWith && !uses.some((one) => one.name === onlyWith)) return [];
    const release = { name, spec: version, source: lockfile.evidence(crate) };
    const from = isOnlyNightly ? `nightly ${since}` : since;
    return releaseTooOld("rust/crate-too-old", { name: "rust", version: rust }, release, from, {
      state: graph.sure.has(crate) ? "BLOCKED" : "WARN",
      evidence: [release.source, rustc.evidence],
      fix: runIn(folder, sh`cargo update -p ${`${name}@${version}`}`),
    });
  });
}

/** The highest minimum among the dependencies that are sure to be compiled, and any higher one among the rest. */
function dependencyFloors({ minimumRust, graph, lockfile, built }: RustBuild): Need[] {
  const highestFirst = [...minimumRust].sort(([, a], [, b]) => compareVersions(b.spec, a.spec));
  const floors = highestFirst.flatMap(([crate, { spec, source }]) => {
    if (!graph.possible.has(crate)) return [];
    const use = graph.sure.get(crate);
    const isDirect = built.some((own) => graph.sure.get(own)?.uses.has(crate.name));
    // The table has only crates for every platform, but cargo unpacks those of other platforms too.
    const isSure = use !== undefined && (!source || !use.mayHaveMore || isDirect);
    const cause = `${lockfile.name} has ${crate.name} ${crate.version}`;
    return floorNeed("rust", source ?? lockfile.evidence(crate), cause, spec, isSure ? blocks() : IF_COMPILED);
  });
  const highestSure = floors.find(({ constraint }) => constraint?.ifUnmet === "BLOCKED");
  return floors.filter((need, index) => index === 0 || need === highestSure);
}

function rustVersionNeeds({ root, crates, built }: RustBuild): Need[] {
  const need = (field: Field | undefined, outcome: Outcome): Need[] => {
    const stated = field?.stated();
    if (!stated) return [];
    // To cargo, these two are mistakes and not "any version".
    const range = ["", "*"].includes(stated.spec) ? `"${stated.spec}"` : stated.spec;
    return [rangeNeed("rust", stated, "minimum", { range, ifInvalid: "BLOCKED", ...outcome })];
  };
  const leftOut = warns("A plain cargo build leaves that crate out, and a build of the whole workspace fails.");
  const needs = [
    ...need(root?.get("workspace", "package", "rust-version"), LISTED),
    ...crates.flatMap((crate) => (built.includes(crate) ? [] : need(crate.setting("rust-version"), leftOut))),
    ...built.flatMap((crate) => need(crate.setting("rust-version"), blocks())),
  ];
  // Of those that share the workspace's line, the strictest comes last and stays.
  return lastOfEach(needs, ({ source }) => `${source.path} ${source.excerpt}`);
}

function remedyFor({ rustc, pin, pinBypass }: RustBuild): Need["remedy"] {
  if (pin && pinBypass) {
    const { reason, hint, fix } = pinBypass;
    return { hint: `${pin.source.path} asks for ${pin.channel}, but ${reason}. ${hint}`, fix };
  }
  if (rustc?.shim?.manager !== "rustup") return undefined;
  if (rustc.install?.name.startsWith("stable-"))
    return { hint: "Update the stable toolchain.", fix: run(sh`rustup update stable`, "toolchains") };
  return pin?.channel === undefined ? undefined : { hint: `Raise the channel in ${pin.source.path}.` };
}
