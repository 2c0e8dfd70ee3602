import table from "../../../rules/go.json" with { type: "json" };
import type { Directive } from "../../formats/go-mod.ts";
import type { Outcome } from "../../needs/declared.ts";
import { blocks, floorNeed, LISTED, pinNeeds, toolNeed, versionNeed, warns } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { unset } from "../../report/fix.ts";
import type { Evidence } from "../../report/types.ts";
import { compareGo } from "../../versions/go.ts";
import type { GoBuild } from "./build.ts";
import { described } from "./go-env.ts";
import { evidenceOf, type ModFile, valueIn, withVerb } from "./mod-file.ts";
import { FIRST_TO_SWITCH } from "./toolchain.ts";

type LineOutcome = Outcome & Pick<Need, "remedy">;

const DOWNLOADED: Outcome = { ifUnmet: "INFO", rule: "tool/will-download" };

export function goNeeds(facts: GoBuild): Need[] {
  const { folder, files, pin, toolchain } = facts;
  const pinned = pinNeeds("go", pin, /^(?:go|v)?(\d\S*)$/, toolchain.other ? "PASS" : "WARN");
  const [manifest] = folder.matching(["go.work", "go.mod"]);
  if (manifest === undefined) return pinned;
  return [
    toolNeed("go", fileEvidence(folder.nameOf(manifest))),
    ...files.flatMap((file) =>
      [...withVerb(file, "go"), ...withVerb(file, "toolchain")].map((line) =>
        lineNeed(file, line, file === facts.lead ? outcomeOf(line, facts) : LISTED),
      ),
    ),
    ...(toolchain.other ? [] : impliedNeeds(facts)),
    ...pinned,
  ];
}

/** GOTOOLCHAIN names a Go of its own, so the one on PATH is beside the point. */
export function namedToolchain({ toolchain: { other, obstacle }, lead }: GoBuild): Finding | undefined {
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
  if (obstacle) return finding("go/harmful-setting", { ...about, summary, consequence: obstacle.sentence });
  return finding("tool/will-download", { ...about, summary, fix: undefined });
}

function lineNeed(file: ModFile, line: Directive, { remedy, ...outcome }: LineOutcome): Need {
  const spec = line.args.join(" ");
  const range = spec === "default" ? null : spec;
  const stated = { spec, source: evidenceOf(file, line) };
  return { ...versionNeed("go", stated, "go", { range, ifInvalid: "BLOCKED", ...outcome }), remedy };
}

function outcomeOf({ verb, args }: Directive, { go, toolchain: { other, obstacle } }: GoBuild): LineOutcome {
  if (!go) return verb === "go" ? { ifUnmet: "BLOCKED" } : LISTED;
  if (go.version && compareGo(go.version, FIRST_TO_SWITCH) < 0) {
    if (verb === "toolchain") return LISTED;
    return /^\d+\.\d+$/.test(args.join(" "))
      ? warns("This Go tries the build, and fails at the first newer feature or package.")
      : blocks("This Go cannot read a version of that form, nor fetch a newer Go.");
  }
  // Where go stays with itself, a toolchain line is only a preference.
  if (other ? other.isHere || other.by !== verb : verb === "toolchain") return LISTED;
  return obstacle ? { ifUnmet: "BLOCKED", consequence: obstacle.sentence, remedy: obstacle.remedy } : DOWNLOADED;
}

/** An older Go stops at a directive, or at a package of the standard library, that it does not know. */
function impliedNeeds({ files, sources, version }: GoBuild): Need[] {
  const floor = (source: Evidence, use: string, since: string): Need =>
    floorNeed("go", source, `${source.path} ${use}`, since, { ...blocks(), grammar: "go" });
  const directives = Object.entries(table.directives).flatMap(([verb, spec]) =>
    files.flatMap((file) => {
      const [line] = withVerb(file, verb);
      return line ? floor(evidenceOf(file, line), `has a ${verb} line`, spec) : [];
    }),
  );
  const imports = Object.entries(table.standardPackages).flatMap(([path, spec]) => {
    if (version === undefined || compareGo(version, spec) >= 0) return [];
    const file = sources.find(({ withCgo, imports }) => withCgo && imports.includes(path));
    return file ? floor(file.evidence(`"${path}"`), `imports ${path}`, spec) : [];
  });
  return [...directives, ...imports];
}
