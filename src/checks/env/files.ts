import type { Folder } from "../../project/folder.ts";
import { TEMPLATE_ENDINGS } from "../../project/templates.ts";

/** What dotenv libraries read in development, the strongest first. */
export const LOCAL_FILES = [".env.development.local", ".env.local", ".env.development", ".env"];

/** Each example, and the file that is made from it. */
const EXAMPLES = new Map([
  ...[".env", ".env.local", ".env.development"].flatMap((name) =>
    TEMPLATE_ENDINGS.map((ending) => [name + ending, name] as const),
  ),
  ...[".env-example", ".env-sample", ".env_example", "env.example", "env.sample", "example.env", "sample.env"].map(
    (name) => [name, ".env"] as const,
  ),
]);

export function findExample(folder: Folder): { readonly file: string; readonly target: string } | undefined {
  const [file] = folder.matching([...EXAMPLES.keys()]);
  return file === undefined ? undefined : { file, target: EXAMPLES.get(file) ?? ".env" };
}
