import { parseCommentedJson, parseJsonc } from "../../formats/json.ts";
import type { Machine } from "../../machine/machine.ts";
import { type Field, readField } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, finding } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { isValidRange } from "../../versions/index.ts";

const FILE = "global.json";

export interface SdkPin {
  readonly version: string | undefined;
  readonly rollForward: string | undefined;
  /** In the `dotnet` grammar. Absent where there is no version, or dotnet would ignore it. */
  readonly range: string | undefined;
  readonly allowsPrerelease: boolean;
  /** `sdk.paths` sends dotnet to SDKs that the project installs for itself. */
  readonly hasOwnSdks: boolean;
  /** `sdk.paths`, where it leaves out `$host$`, and with it the SDKs of the machine. */
  readonly onlyOwnSdks: Evidence | undefined;
  readonly source: Evidence;
}

/** Other tools have a global.json too, so without a project one that does not parse is not held against dotnet. */
export function readSdkPin(folder: Folder, machine: Machine, hasProjects: boolean): SdkPin | undefined {
  const holder = folder.nearest(FILE);
  const file = holder
    ? holder.field(FILE, parseCommentedJson, hasProjects ? { refusedBy: "dotnet", chokesOn: [] } : { isHint: true })
    : aboveRepository(folder, machine);
  const sdk = file?.get("sdk");
  if (!sdk?.exists) return undefined;
  const version = sdk.get("version").text;
  const rollForward = sdk.get("rollForward").text;
  const paths = sdk.get("paths");
  const range = version && [version, rollForward].filter(Boolean).join(" ");
  return {
    version,
    rollForward,
    range: range && isValidRange("dotnet", range) ? range : undefined,
    allowsPrerelease: sdk.get("allowPrerelease").flag !== false || version?.includes("-") === true,
    hasOwnSdks: paths.texts().some((path) => path !== "$host$" && holder?.at(path).has("sdk")),
    onlyOwnSdks: paths.exists && !paths.texts().includes("$host$") ? paths.evidence() : undefined,
    source: (version === undefined ? sdk : sdk.get("version")).evidence(),
  };
}

/** dotnet's search does not stop at the repository, so a stray file in the home folder pins every project. */
function aboveRepository(folder: Folder, { disk }: Machine): Field | undefined {
  const path = disk
    .ancestors(folder.path)
    .slice(1)
    .map((above) => disk.path.join(above, FILE))
    .find((candidate) => disk.isFile(candidate));
  return readField(path, parseJsonc, disk);
}

export function ignoredPin({ pin }: { readonly pin: SdkPin | undefined }): Finding | undefined {
  if (pin?.version === undefined || pin.range !== undefined) return undefined;
  const fault = isValidRange("dotnet", pin.version)
    ? `has rollForward "${pin.rollForward}", which is no policy`
    : `asks for "${pin.version}", which is not a whole SDK version such as 8.0.100`;
  return finding("dotnet/pin-ignored", {
    component: "dotnet",
    summary: `${pin.source.path} ${fault}.`,
    required: pin.version,
    evidence: [pin.source],
  });
}
