import { type Assignment, findAssignments, givesValue, readsAsProse } from "./assignments.ts";
import { findInserted, findPairs } from "./pairs.ts";
import { REDACTED } from "./placeholders.ts";
import { kindOfName, type NameKind } from "./secret-names.ts";
import { type Span, spanAt, textBefore } from "./spans.ts";
import { isFileName, isMessageWord, isPath, looksLike } from "./values.ts";

/** What a value must look like when it merely stands beside a name of each kind. */
const LOOK_WHEN_ADJACENT = { password: "password", secret: "generated", likely: "key", possible: "key" };

const TYPE_OR_KEYWORD =
  /^(?:&?(?:[Ss]tring|str|Token)|number|boolean|bool|int|bytes|any|await|new|text|varchar|[A-Z][A-Za-z]+[<[].*|[Ss]tring[?!]|string\[\])$/;
const CALL_OR_INDEX = /^[a-z]{2,}(?:[._A-Z][A-Za-z_][a-z]+)+[([]|^(?:self|this|[a-z]+)\.[a-z_A-Z.]+(?:[([].*)?$/;
/** `tokens[index`, `params[:password]`, `$_POST['password']`. */
const EXPRESSION = /^[$@]?[A-Za-z_.]{3,64}[[(](?:["':][A-Za-z_]|[a-z_]*\]?$)/;
/** `STRIPE_KEY`, `accessToken`, `SecretStr`, `test_login`. */
const IDENTIFIER = /^(?:[A-Z]+(?:_[A-Z]+\d{0,2})+|[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,})+|[Tt]est[_A-Z]\w+)$/;
const ERROR_BEFORE_LABEL =
  /\b(?:invalid|missing|bad|wrong|unknown|expected|unexpected|unrecognized|illegal|no|empty|required|should|error|failed|cannot|could not|unable)\b[\w :]{0,24}$|[✓✔✗✕×●›] |\bok \d+ |\b(?:it|test|describe)\(["'`]/i;

/** The secrets that a name marks as such, in any syntax. */
export function findLabelledSecrets(text: string): Span[] {
  const isSecret = (assignment: Assignment): boolean => holdsSecret(text, assignment);
  const isWanted = (name: string): boolean => kindOfName(name) !== undefined;
  const apart = [...findPairs(text, isWanted), ...findInserted(text, isWanted)];
  const found = findAssignments(text, isWanted, isSecret).concat(apart.filter(isSecret));
  return found.map(({ start, value }) => spanAt(start, value, REDACTED));
}

function holdsSecret(text: string, assignment: Assignment): boolean {
  const { name, nameStart, value, binding } = assignment;
  const beforeName = textBefore(text, nameStart);
  // "API key" is one name, and so is "cache key".
  const qualifier = /^keys?$/i.test(name) ? (/[A-Za-z]+ $/.exec(beforeName)?.[0] ?? "") : "";
  const kind = kindOfName(qualifier + name);
  if (kind === undefined || isFileName(name) || !givesValue(assignment) || isPath(value)) return false;
  // These have shapes of their own, which keep the scheme and the cookie's name.
  if (/^(?:bearer|basic)(?: |$)/i.test(value) || (/cookie$/i.test(name) && /^[\w.-]+=[^=]/.test(value))) return false;
  if ((name === "PWD" && value.startsWith("/")) || (name === "PASS" && binding !== "assigned")) return false;
  if (binding === "adjacent") return isSecretWhenAdjacent(text, assignment, kind);
  if (kind === "possible" || (kind === "likely" && qualifier !== "")) return looksLike("key", value);
  if (looksLike("generated", value)) return true;
  if (readsAsCode(text, assignment) || readsAsMessage(text, assignment, kind)) return false;
  const isVariable = name === name.toUpperCase() && !/^\d{1,5}$/.test(value);
  return kind !== "likely" || isVariable || looksLike("password", value);
}

function isSecretWhenAdjacent(text: string, assignment: Assignment, kind: NameKind): boolean {
  const { name, nameStart, value, start, isQuoted } = assignment;
  const beforeName = textBefore(text, nameStart);
  // A part of a path, an image's name, a Gradle task or a Maven artifact.
  const isPart = /(?:\w\/|[:@])$/.test(beforeName) || (text[start - 1] === ":" && value.includes(":"));
  if (isPart && !isQuoted) return false;
  if (kind === "possible" && name !== "key") return false;
  // Gradle's `storePassword "x"` and Java's `setPassword("x")`.
  const isSetter = kind === "password" && isQuoted && /^(?:store|key|set|with)[A-Z]/.test(name.replace(/^.*\./, ""));
  return isSetter || looksLike(LOOK_WHEN_ADJACENT[kind], value);
}

/** Whether it is code that a compiler quotes, as in `token: string` or `token = next_token()`. */
function readsAsCode(text: string, { name, value, start, isQuoted }: Assignment): boolean {
  // A call may have the password for its argument.
  if (isQuoted || looksLike("password", value.split(/["']/)[1] ?? "")) return false;
  const before = textBefore(text, start);
  const isSpaced = /(?::| :?=) $/.test(before);
  const isInCode = before.endsWith(" = ") || /^[,)]/.test(text.charAt(start + value.length));
  if ((isInCode && name.split(".").at(-1) === value) || (isSpaced && EXPRESSION.test(value))) return true;
  const namesSecret = kindOfName(value.split("(", 1).join()) !== undefined;
  if (CALL_OR_INDEX.test(value) && (isSpaced || namesSecret)) return true;
  return isSpaced && (TYPE_OR_KEYWORD.test(value) || (IDENTIFIER.test(value) && namesSecret));
}

/** Whether the label is part of an error message, a test's name or a count. */
function readsAsMessage(text: string, assignment: Assignment, kind: NameKind): boolean {
  const { name, nameStart, value, binding, isQuoted } = assignment;
  const before = textBefore(text, nameStart);
  if (kind !== "password" && (/token/i.test(name) ? /^\d{1,5}$/ : /^\d{1,3}$/).test(value)) return true;
  if (/^\d{1,5}(?:\.\d+)?(?:m?s|%)$/.test(value) || /^[A-Z][A-Za-z]+(?:Error|Exception)$/.test(value)) return true;
  // Go quotes the URL before its error: Get "https://host/token": EOF.
  if (/\w\/$/.test(before) && text.startsWith('": ', nameStart + name.length) && !isQuoted) return true;
  // A parser's "Unexpected token: x" is about syntax.
  if (/^token$/i.test(name) && /(?:expected|unknown|unrecognized|illegal) $/i.test(before)) return true;
  // A validator's answer: {"password": ["is too short"]}.
  if (isQuoted && value.split(" ", 12).filter(isMessageWord).length >= (value.includes(" ") ? 1 : 2)) return true;
  if (name.startsWith("-")) {
    // A help text has `--api-key API_KEY` or `--token string`.
    const inCapitals = name.replace(/^-+/, "").replaceAll("-", "_").toUpperCase();
    return binding === "labelled" && (value === inCapitals || TYPE_OR_KEYWORD.test(value));
  }
  if (readsAsProse(text, assignment)) return true;
  const isLabel = text.startsWith(": ", nameStart + name.length);
  const isInMessage = ERROR_BEFORE_LABEL.test(before) || /^test/i.test(name);
  if (!isLabel || !/^[A-Za-z_./-]+$/.test(value)) return false;
  return isInMessage || (kind !== "password" && (/\w $/.test(before) || isFileName(value)) && !isQuoted);
}
