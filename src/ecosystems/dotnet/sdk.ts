import type { Installation } from "../../machine/dotnet.ts";
import { blocks, floorNeed, LISTED, toolNeed, versionNeed, withoutRanges } from "../../needs/declared.ts";
import type { ChosenCopy, Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { install } from "../../report/fix.ts";
import { libraryBy, toolNamed } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { compareVersions } from "../../versions/compare.ts";
import { selectSdk } from "../../versions/dotnet.ts";
import type { DotnetFacts } from "./facts.ts";
import type { SdkPin } from "./global-json.ts";
import { PROJECTS, type Project, SOLUTIONS } from "./projects.ts";

/** C# 9 came with .NET 5, and each has gone up by one a year since. */
const CSHARP_LEAD = 4;
const OLDEST_ICU = 50;

export function sdkNeeds({ folder, neededBy, pin, projects, installation }: DotnetFacts): Need[] {
  if (!neededBy) return [];
  const needs = [
    toolNeed("dotnet", neededBy),
    ...(pin ? sdkPinNeeds(pin) : []),
    ...solutionNeeds(folder),
    ...projects.flatMap((project) => [...targetNeeds(project), ...languageNeeds(project)]),
  ];
  if (!installation?.sdks) return needs;
  const copy = pin?.hasOwnSdks ? undefined : chosenSdk(installation, pin);
  if (copy) return needs.map((need) => ({ ...need, copy }));
  // There is no SDK here to hold to anything: `missingSdk` says so, unless the project brings its own.
  return withoutRanges(needs, installation.tool, "it has no SDK for this project");
}

/** dotnet takes any release of ICU. One that is yet to be installed may bring its own, but Microsoft's does not. */
export function icuNeeds({ neededBy, installation, machine: { system, env } }: DotnetFacts): Need[] {
  const willLoadIcu = system.os === "linux" && env.presence("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT") === "unset";
  if (!neededBy || !(installation?.loadsIcu ?? willLoadIcu)) return [];
  const releases = Array.from({ length: 50 }, (_, index) => libraryBy("soname", `libicuuc.so.${OLDEST_ICU + index}`));
  const consequence = "dotnet stops as it starts, unless DOTNET_SYSTEM_GLOBALIZATION_INVARIANT is 1.";
  const details = { reason: "dotnet loads it", consequence, ifAbsent: installation ? "BLOCKED" : "WARN" } as const;
  return [{ anyOf: [libraryBy("name", "icu"), ...releases], source: neededBy, ...details }];
}

function eligibleSdks({ sdks = [] }: Installation, pin: SdkPin | undefined): readonly string[] {
  return pin?.allowsPrerelease === false ? sdks.filter((sdk) => !sdk.includes("-")) : sdks;
}

/** The SDK that dotnet would pick; where the pin fits none, the newest. */
function chosenSdk(installation: Installation, pin: SdkPin | undefined): ChosenCopy | undefined {
  const sdks = eligibleSdks(installation, pin);
  const selected = pin?.range === undefined ? undefined : selectSdk(pin.range, sdks);
  const version = selected ?? sdks.at(-1);
  if (version === undefined) return undefined;
  const { tool } = installation;
  const newest = sdks.length === 1 ? "the only SDK" : `the newest of the SDKs ${listed(sdks)}`;
  return {
    tool: version === tool.version ? tool : { ...tool, version, evidence: sdkEvidence(installation) },
    label: selected ? `the SDK that ${pin?.source.path} selects` : newest,
  };
}

function sdkPinNeeds({ version, rollForward, range, source }: SdkPin): Need[] {
  if (version === undefined) return [];
  const outcome = blocks(
    rollForward
      ? `dotnet finds no SDK that fits with rollForward ${rollForward}, and refuses to build.`
      : `dotnet takes only that SDK or a later ${version.replace(/\d\d(?:-.*)?$/, "xx")}, and refuses to build.`,
  );
  return [versionNeed("dotnet", { spec: version, source }, "dotnet", { ...outcome, range: range ?? null })];
}

/** A solution in XML matters only where there is nothing else for `dotnet build` to take. */
function solutionNeeds(folder: Folder): Need[] {
  const names = folder.matching([...SOLUTIONS, ...PROJECTS]).map((name) => folder.nameOf(name));
  const [name] = names;
  if (name === undefined || !names.every((one) => one.endsWith(".slnx"))) return [];
  const outcome = blocks("An older SDK cannot read the solution.");
  return [floorNeed("dotnet", fileEvidence(name), `${name} is a solution in XML`, "9.0.200", outcome)];
}

function targetNeeds({ targets }: Project): Need[] {
  const tooNew = blocks("An SDK cannot build for a .NET that is newer than itself.");
  return targets.map((target) =>
    versionNeed("dotnet", target, "minimum", { range: target.release, ...(target.isCertain ? tooNew : LISTED) }),
  );
}

function languageNeeds({ file, properties }: Project): Need[] {
  const language = properties.get("langversion");
  const major = Number(language?.isCertain && /^(\d+)(?:\.0)?$/.exec(language.value)?.[1]) - CSHARP_LEAD;
  if (!language || !file.endsWith(".csproj") || !(major >= 5)) return [];
  const cause = `${language.source.path} uses C# ${language.value}`;
  const outcome = blocks("The compiler refuses a language version that it does not know.");
  return [floorNeed("dotnet", language.source, cause, `${major}.0`, outcome)];
}

function sdkEvidence({ tool, sdks = [] }: Installation): Evidence {
  return fileEvidence(tool.realPath, sdks.length === 0 ? "no SDK" : `SDKs: ${sdks.join(", ")}`);
}

export function missingSdk({ neededBy, pin, projects, installation }: DotnetFacts): Finding | undefined {
  if (!neededBy || !installation?.sdks || pin?.hasOwnSdks) return undefined;
  const { tool, sdks } = installation;
  // Only the dotnet of .NET 10 and later reads sdk.paths.
  if (pin?.onlyOwnSdks && sdks.some((sdk) => Number.parseInt(sdk, 10) >= 10)) {
    const summary = `${pin.source.path} lets dotnet look for an SDK only in the folders of sdk.paths, and none of them holds one.`;
    const hint = `Install the SDK there, as the project's set-up script does, or add "$host$" to sdk.paths.`;
    return finding("dotnet/sdk-missing", { component: "dotnet", summary, hint, evidence: [pin.onlyOwnSdks] });
  }
  if (eligibleSdks(installation, pin).length > 0) return undefined;
  const releases = projects.flatMap(({ targets }) => targets.map(({ release }) => release));
  const summary =
    sdks.length === 0
      ? `dotnet (${tool.found}) has only a runtime and no SDK, but ${neededBy.path} has to be built.`
      : `dotnet has only prerelease SDKs (${listed(sdks)}), and ${pin?.source.path} sets allowPrerelease to false.`;
  return finding("dotnet/sdk-missing", {
    component: "dotnet",
    summary,
    required: pin?.version,
    evidence: [sdkEvidence(installation), pin?.source ?? neededBy],
    fix: install(toolNamed("dotnet"), pin?.version ?? releases.sort(compareVersions).at(-1)),
  });
}
