import table from "../../../rules/go.json" with { type: "json" };
import {
  blocks,
  floorNeed,
  LISTED,
  type Outcome,
  pinNeeds,
  readPin,
  toolNeed,
  versionNeed,
  warns,
} from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run, setVariable, unset } from "../../report/fix.ts";
import { isVariable } from "../../report/setting.ts";
import { sh } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { releaseLine } from "../../versions/compare.ts";
import { compareGo } from "../../versions/go.ts";
import type { GoBuild } from "./build.ts";
import { described } from "./go-env.ts";
import { type Line, valueIn, withVerb } from "./mod-file.ts";
import { canSwitch, type Toolchain } from "./toolchain.ts";

const DOWNLOADED: Outcome = { ifUnmet: "INFO", rule: "tool/will-download" };

export function goNeeds(build: GoBuild): Need[] {
  const { folder, files, lead, toolchain } = build;
  const pin = readPin(folder, ".go-version");
  const pinned = pinNeeds("go", pin, /^(?:go|v)?(\d\S*)$/, toolchain.other ? "PASS" : "WARN");
  const [manifest] = folder.matching(["go.work", "go.mod"]);
  if (manifest === undefined) return pinned;
  return [
    toolNeed("go", fileEvidence(folder.nameOf(manifest))),
    ...files.flatMap((file) =>
      [...withVerb(file, "go"), ...withVerb(file, "toolchain")].map((line) =>
        lineNeed(line, file === lead ? outcomeOf(line, build) : LISTED, toolchain),
      ),
    ),
    ...(toolchain.other ? [] : impliedNeeds(build)),
    ...pinned,
  ];
}

/** GOTOOLCHAIN names a Go of its own, so the one on PATH is beside the point. */
export function namedToolchain({ toolchain, lead }: GoBuild): Finding | undefined {
  const { other, obstacle } = toolchain;
  if (!other || typeof other.by === "string") return undefined;
  const { version, by: setting } = other;
  const floor = valueIn(lead, "go");
  const about = { component: "go", evidence: [setting.source], detected: version, fix: unset(setting) };
  if (lead && floor !== undefined && compareGo(version, floor) < 0) {
    const summary = `${described(setting)} selects Go ${version}, but ${lead.name} asks for ${floor}.`;
    return finding("go/version-mismatch", { ...about, summary, required: floor, hint: "Let go choose the toolchain." });
  }
  if (other.isHere) return undefined;
  const summary = `${described(setting)} selects Go ${version}, which is not on this machine.`;
  if (obstacle) return finding("go/harmful-setting", { ...about, summary, consequence: whyNotFetched(toolchain) });
  return finding("tool/will-download", { ...about, summary, fix: undefined });
}

function lineNeed(line: Line, outcome: Outcome, { obstacle }: Toolchain): Need {
  const range = line.spec === "default" ? null : line.spec;
  const need = versionNeed("go", line, "go", { range, ifInvalid: "BLOCKED", ...outcome });
  if (outcome === LISTED || typeof obstacle !== "object") return need;
  const toAuto = isVariable(obstacle)
    ? setVariable(obstacle.name, "auto")
    : run(sh`go env -w GOTOOLCHAIN=auto`, "tools");
  const fix = obstacle.name === "GOTOOLCHAIN" ? toAuto : unset(obstacle);
  return { ...need, remedy: { hint: "Let go fetch the toolchain, or install that Go yourself.", fix } };
}

function outcomeOf({ verb, spec }: Line, { go, toolchain }: GoBuild): Outcome {
  const { other, obstacle } = toolchain;
  if (!go) return verb === "go" ? blocks() : LISTED;
  if (go.version && !canSwitch(go.version)) {
    if (verb === "toolchain") return LISTED;
    return /^\d+\.\d+$/.test(spec)
      ? warns("This Go tries the build, and fails at the first newer feature or package.")
      : blocks("This Go cannot read a version of that form, nor fetch a newer Go.");
  }
  // Where go stays with itself, a toolchain line is only a preference.
  if (other ? other.isHere || other.by !== verb : verb === "toolchain") return LISTED;
  return obstacle ? blocks(whyNotFetched(toolchain)) : DOWNLOADED;
}

function whyNotFetched({ other, obstacle }: Toolchain): string {
  if (typeof obstacle === "object")
    return `${described(obstacle)} keeps go from fetching another, so it refuses to build.`;
  if (!other) return "Its line `toolchain default` keeps go from fetching another.";
  return `go asks for a toolchain called go${releaseLine(other.version)}, and no release has that name.`;
}

/** An older Go stops at a directive, or at a package of the standard library, that it does not know. */
function impliedNeeds({ files, sources, version }: GoBuild): Need[] {
  const floor = (source: Evidence, use: string, since: string): Need =>
    floorNeed("go", source, `${source.path} ${use}`, since, { ...blocks(), grammar: "go" });
  const directives = Object.entries(table.directives).flatMap(([verb, since]) =>
    files
      .flatMap((file) => withVerb(file, verb)[0] ?? [])
      .map(({ source }) => floor(source, `has a ${verb} line`, since)),
  );
  const imports = Object.entries(table.standardPackages).flatMap(([path, since]) => {
    if (version === undefined || compareGo(version, since) >= 0) return [];
    const file = sources.find(({ withCgo, imports }) => withCgo && imports.includes(path));
    return file ? floor(file.evidence(`"${path}"`), `imports ${path}`, since) : [];
  });
  return [...directives, ...imports];
}
