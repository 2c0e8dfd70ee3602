import { lastOfEach } from "../../collections.ts";
import type { RecordedSetting } from "../../report/snapshot.ts";
import { isScoped, meaningOf } from "../settings.ts";
import type { Side } from "../side.ts";
import {
  contrast,
  faultOf,
  faultsAbout,
  isHiddenAlike,
  type Outcome,
  type Pair,
  presenceOr,
  unseenBeside,
  variableIn,
} from "./comparison.ts";

export function compareSettings(pair: Pair): Outcome[] {
  const { a, b } = pair;
  if (!a.settings || !b.settings)
    return unseenBeside(pair, "package manager settings", ({ settings }) => settings?.items);
  const [inA, inB] = [finderFor(a), finderFor(b)];
  return lastOfEach([...a.settings.items, ...b.settings.items], keyOf).flatMap((setting) => {
    const [ours, theirs] = [inA(setting), inB(setting)];
    return ours && theirs ? compareSetting(ours, theirs, setting.folder, pair) : [];
  });
}

function keyOf({ tool, name, folder = "" }: Omit<RecordedSetting, "value">): string {
  return [tool, name, folder].join("\0");
}

/** A folder's setting is listed only where it is not the first folder's. */
function finderFor({ settings }: Side): (like: RecordedSetting) => RecordedSetting | undefined {
  const byKey = new Map(settings?.items.map((setting) => [keyOf(setting), setting]));
  return (like) => {
    const { tool, name } = like;
    const own = byKey.get(keyOf(like));
    if (own || !settings?.isComplete) return own;
    const isUnlisted = isScoped(name) && byKey.has(keyOf({ tool, name: "registry" }));
    return byKey.get(keyOf({ tool, name })) ?? (isUnlisted ? { tool, name, value: null } : undefined);
  };
}

function compareSetting(inA: RecordedSetting, inB: RecordedSetting, folder: string | undefined, pair: Pair): Outcome[] {
  const { name } = inA;
  const [a, b] = [inA.value, inB.value];
  if (isHiddenAlike(a, b)) return [{ unseen: `${name} (cannot compare redacted values)` }];
  if (meaningOf(inA) === meaningOf(inB)) return a === null && b === null ? [] : ["equal"];
  if (isToldByVariable(inA, pair) || isToldByVariable(inB, pair)) return [];
  if (mayBeWithheld(inA, pair.a, inB) || mayBeWithheld(inB, pair.b, inA))
    return [{ unseen: `${name} (an MCP client passes on few variables)` }];

  const [aFaults, bFaults] = [
    faultsAbout(pair.a, name, inA.set_in ?? name),
    faultsAbout(pair.b, name, inB.set_in ?? name),
  ];
  const atFault = faultOf(aFaults.length > 0, bFaults.length > 0);
  const [fault] = atFault ? [...aFaults, ...bFaults] : [];
  const title = `The setting ${name}${folder ? ` for ${folder}` : ""}`;
  return [
    {
      component: "setting",
      name,
      classification: presenceOr("value-drift", a, b),
      relevance: atFault ? "critical" : "relevant",
      a_value: a,
      b_value: b,
      at_fault: atFault,
      detail: contrast(title, described(inA), described(inB), pair) + (fault ? `: ${fault.summary}` : "."),
      // Each person has a proxy and certificates to suit their own network.
      likelihood: a === "set" || b === "set" ? "setting" : "variable",
      accountsFor: atFault ? [...aFaults, ...bFaults] : [],
    },
  ];
}

function described({ value, set_in }: RecordedSetting): string {
  return value === null ? "not set" : `${value}${set_in ? ` (from ${set_in})` : ""}`;
}

/** GOFLAGS is both a setting and a variable, and needs only one entry. */
function isToldByVariable({ set_in = "" }: RecordedSetting, { a, b }: Pair): boolean {
  const [inA, inB] = [variableIn(a, set_in), variableIn(b, set_in)];
  return inA !== undefined && inB !== undefined && inA.value !== inB.value;
}

function mayBeWithheld({ value }: RecordedSetting, side: Side, other: RecordedSetting): boolean {
  return value === null && side.environment === "mcp-client" && /^\w+$/.test(other.set_in ?? "");
}
