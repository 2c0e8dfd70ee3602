import { unique } from "../../collections.ts";
import type { EnvName } from "../../report/snapshot.ts";
import type { Side } from "../side.ts";
import { contrast, type Outcome, type Pair, presenceOr, unseenBeside, variableIn } from "./comparison.ts";

/** Which of a folder's `.env` files has a name is no difference, and neither is having it in the shell instead. */
export function compareEnvNames(pair: Pair): Outcome[] {
  const { a, b } = pair;
  if (!a.envNames || !b.envNames) return unseenBeside(pair, "the names in .env", ({ envNames }) => envNames?.items);
  const [ours, theirs] = [byPlace(a.envNames.items), byPlace(b.envNames.items)];
  return unique([...ours.keys(), ...theirs.keys()]).flatMap((place): Outcome[] => {
    const [inA, inB] = [ours.get(place), theirs.get(place)];
    const { name = "", file = "" } = inA ?? inB ?? {};
    if ((!inA && !a.envNames?.isComplete) || (!inB && !b.envNames?.isComplete)) return [];
    const [ofA, ofB] = [stateOf(name, inA, a), stateOf(name, inB, b)];
    if (ofA === ofB) return ["equal"];
    // A name that the project refers to has an entry among the variables.
    const states = [variableIn(a, name)?.state, variableIn(b, name)?.state];
    if (states.includes("set") && states.includes("unset")) return [];
    return [
      {
        component: "variable",
        name,
        classification: presenceOr("value-drift", ofA, ofB),
        relevance: "relevant",
        a_value: ofA,
        b_value: ofB,
        at_fault: null,
        detail: `${contrast(`${name} of ${file}`, ofA ?? "not set", ofB ?? "not set", pair)}.`,
        likelihood: ofA === "set" || ofB === "set" ? "variable" : "background",
        isInFile: true,
      },
    ];
  });
}

function byPlace(names: readonly EnvName[]): Map<string, EnvName> {
  const filledLast = [...names].sort((one, other) => Number(other.is_empty) - Number(one.is_empty));
  return new Map(filledLast.map((one) => [one.file.replace(/[^/]*$/, "") + one.name, one]));
}

function stateOf(name: string, inFile: EnvName | undefined, side: Side): string | null {
  if (inFile) return inFile.is_empty ? "empty" : "set";
  const isInOtherFile = side.envNames?.items.some((one) => one.name === name && one.file.includes("/"));
  return !isInOtherFile && variableIn(side, name)?.state === "set" ? "set" : null;
}
