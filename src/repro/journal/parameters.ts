import { option } from "../../commands/parameters.ts";
import { text } from "../../schema/schema.ts";

export const SESSION = {
  ...option(
    "session_id",
    "ID",
    "The id that the session was given at its start. At a command line, the open one by default.",
  ),
  flag: "session",
  requiredIn: "mcp",
} as const;

/** The fields of a result that say where an entry went. */
export const LOGGED = { session_id: text, log: text };
