// The usual kinds of parameter. Their types keep the name, from which a command's arguments get theirs.
import type { Parameter } from "./command.ts";

type Named<Name, Kind> = Kind & Pick<Parameter, "description" | "placeholder"> & { readonly name: Name };

function ofKind<const Kind extends Partial<Parameter>>(kind: Kind) {
  return <const Name extends string>(name: Name, placeholder: string, description: string): Named<Name, Kind> => ({
    name,
    ...kind,
    placeholder,
    description,
  });
}

/** Text that the command line takes by its position. */
export const word = ofKind({ type: "string", cli: "position", requiredIn: "both" });
export const optionalWord = ofKind({ type: "string", cli: "position" });
export const words = ofKind({ type: "array", cli: "position" });

/** A flag with a value. */
export const option = ofKind({ type: "string", cli: "flag" });
export const numberOption = ofKind({ type: "integer", cli: "flag" });
export const repeatedOption = ofKind({ type: "array", cli: "flag" });

/** A flag without a value. */
export function toggle<const Name extends string>(
  name: Name,
  description: string,
): Named<Name, { readonly type: "boolean"; readonly cli: "flag" }> {
  return { name, type: "boolean", cli: "flag", description };
}

export const VERBOSE: Parameter = toggle("verbose", "Leave nothing out.");

export const SCAN_PARAMETERS: readonly Parameter[] = [
  option("project", "DIR", "A folder of the project, if not the current one (over MCP, the server's root)."),
  {
    name: "refresh",
    type: "boolean",
    cli: "none",
    description: "Scan anew. Seldom needed: the cache notices changed files and tools by itself.",
  },
  VERBOSE,
];
