import known from "../../../rules/php.json" with { type: "json" };
import { entryIn, firstFound } from "../../collections.ts";
import { parseDotenv } from "../../formats/dotenv.ts";
import type { Link, Project } from "./project.ts";

/** The first that sets a variable decides. An example stands for the .env that is yet to be copied from it. */
const ENV_FILES = [".env.local", ".env"];
const EXAMPLES = [".env.example", ".env.dist"];

/** The PDO driver for the database that the app is set up for. No manifest asks for it, since the choice is the user's. */
export function driverLinks({ folder, direct, machine }: Project): Link[] {
  const names = folder.has(".env") ? ENV_FILES : [...ENV_FILES, ...EXAMPLES];
  return Object.entries(known.databaseVariables).flatMap(([variable, readers]) => {
    if (!readers.some((name) => direct.has(name)) || machine.env.raw(variable) !== undefined) return [];
    const set = firstFound(names, (name) => {
      const file = folder.text(name, { isHint: true });
      const entry = parseDotenv(file?.text ?? "").findLast((one) => one.name === variable);
      return file && entry && { file, ...entry };
    });
    // The rest of a URL holds the password.
    const [kind = ""] = set?.value.split(":", 1) ?? [];
    const target = entryIn(known.databaseDrivers, kind);
    if (!set || !target) return [];
    const source = set.file.evidence(set.line, `${variable} is for ${kind}`);
    return { target, spec: "*", isDev: false, owner: `${variable} in ${source.path}`, source: () => source };
  });
}
