import { isWithin } from "../../../formats/gradle-script.ts";
import type { Environment } from "../../../machine/environment.ts";
import type { MissingCredential } from "../../shared/credentials.ts";
import type { Properties } from "../properties.ts";
import type { ScriptLine } from "./scripts.ts";

const ASSIGNMENT = /^(?:username|password|value)(?: ?= ?|[ (])(.+)/;
const BY_REPOSITORY_NAME = /^credentials\(PasswordCredentials\b/;
const PROPERTY = /(?:\bproviders\.gradleP|\b(?:project\.)?(?:findP|p))roperty\(["']([\w.-]+)["']\)/g;
const VARIABLE = /\b(?:System\.getenv|providers\.environmentVariable)\(["'](\w+)["']\)|\bSystem\.env\.(\w+)/g;
/** What only converts a value, or falls back on the next source. */
const PLUMBING = /\.(?:get|getOrNull|orNull|orElse|orEmpty|toString)\b| as\?? String|""|''|[\s()?:]/g;

/** What the repositories that the build downloads from read their credentials from, where none of it is set. */
export function missingCredentials(
  lines: readonly ScriptLine[],
  properties: Properties,
  env: Environment,
): MissingCredential[] {
  const isVariableSet = (name: string): boolean => env.presence(name) !== "unset";
  const isPropertySet = (name: string): boolean =>
    properties.has(name) ||
    isVariableSet(`ORG_GRADLE_PROJECT_${name}`) ||
    lines.some(({ text }) => /^(?:(?:project\.)?ext(?:ra)?\b|\w+ ?=)/.test(text) && text.split("=")[0]?.includes(name));

  return lines.filter(isInRepository).flatMap((line) => {
    const missing = sourcesOf(line, lines).filter(
      ({ keys, variables }) => !keys.some(isPropertySet) && !variables.some(isVariableSet),
    );
    return missing.map(({ keys, variables }) => ({ names: [...keys, ...variables], source: line.source }));
  });
}

/** Only whoever publishes needs the credentials of a repository to publish to. */
function isInRepository(line: ScriptLine): boolean {
  return !line.isConditional && isWithin(line, /\brepositories$/) && !isWithin(line, /publish|upload/i);
}

function sourcesOf(
  { text, outer }: ScriptLine,
  lines: readonly ScriptLine[],
): { keys: string[]; variables: string[] }[] {
  if (BY_REPOSITORY_NAME.test(text) && !lines.some((line) => line.outer?.text === text)) {
    const siblings = lines.filter((line) => line.outer === outer);
    const name = siblings.map((line) => /^name ?=? ?["'](\w+)["']$/.exec(line.text)?.[1]).find(Boolean);
    return name ? ["Username", "Password"].map((part) => ({ keys: [name + part], variables: [] })) : [];
  }
  const value = outer?.text.startsWith("credentials") ? ASSIGNMENT.exec(text)?.[1] : undefined;
  // A literal, or anything that only running the script would tell, may well supply the value.
  if (value?.replace(PROPERTY, "").replace(VARIABLE, "").replace(PLUMBING, "") !== "") return [];
  const namesOf = (pattern: RegExp): string[] =>
    [...value.matchAll(pattern)].flatMap((match) => match[1] ?? match[2] ?? []);
  const [keys, variables] = [namesOf(PROPERTY), namesOf(VARIABLE)];
  return keys.length + variables.length > 0 ? [{ keys, variables }] : [];
}
