import { normalName } from "../formats/python-name.ts";
import { all, any, type Truth } from "../formats/truth.ts";
import { compareValues } from "./compare.ts";
import { holds, matcher } from "./grammar.ts";
import { parseSpecifier } from "./pep440.ts";
import { parseInterpreterVersion } from "./pep440-version.ts";

type Environment = Readonly<Record<string, string | undefined>>;

interface Reader {
  readonly tokens: readonly string[];
  readonly environment: Environment;
  at: number;
  failed: boolean;
}

interface Operand {
  readonly variable: string | undefined;
  readonly value: string | undefined;
}

const DEEPEST_NESTING = 64;

const VERSION_VARIABLES = ["python_version", "python_full_version", "implementation_version", "platform_release"];
const TEXT_VARIABLES = [
  "extra",
  "implementation_name",
  "os_name",
  "platform_machine",
  "platform_python_implementation",
  "platform_system",
  "platform_version",
  "sys_platform",
];

function take(reader: Reader, token: string): boolean {
  const isNext = reader.tokens[reader.at] === token;
  if (isNext) reader.at++;
  return isNext;
}

function readOperand(reader: Reader): Operand {
  const token = reader.tokens[reader.at++] ?? "";
  if (/^["']./s.test(token)) return { variable: undefined, value: token.slice(1, -1) };
  // Older metadata writes `sys.platform` and `python_implementation`.
  const variable = token.replace(".", "_").replace(/^python_implementation$/, "platform_$&");
  if (VERSION_VARIABLES.includes(variable) || TEXT_VARIABLES.includes(variable)) {
    return { variable, value: reader.environment[variable] };
  }
  reader.failed = true;
  return { variable, value: undefined };
}

function readOperator(reader: Reader): string {
  const token = reader.tokens[reader.at++] ?? "";
  if (token === "not" && take(reader, "in")) return "not in";
  if (!/^(?:in|[<>]=?|[!~]=|===?)$/.test(token)) reader.failed = true;
  return token;
}

function compareText(left: string, operator: string, right: string): Truth {
  if (operator === "in" || operator === "not in") return right.includes(left) === (operator === "in");
  return operator === "~=" ? undefined : holds(operator, compareValues(left, right));
}

function readComparison(reader: Reader): Truth {
  const left = readOperand(reader);
  const operator = readOperator(reader);
  const right = readOperand(reader);
  if (left.value === undefined || right.value === undefined) return undefined;
  const variable = left.variable ?? right.variable ?? "";
  if (variable === "extra") return compareText(normalName(left.value), operator, normalName(right.value));
  const specifier = VERSION_VARIABLES.includes(variable) ? parseSpecifier(operator + right.value.trim()) : undefined;
  const asVersions = matcher(specifier, parseInterpreterVersion);
  return asVersions ? asVersions(left.value) : compareText(left.value, operator, right.value);
}

function readGroup(reader: Reader, depth: number): Truth {
  if (depth > DEEPEST_NESTING) reader.failed = true;
  if (reader.failed) return undefined;
  if (!take(reader, "(")) return readComparison(reader);
  const truth = readAlternatives(reader, depth + 1);
  if (!take(reader, ")")) reader.failed = true;
  return truth;
}

function readChain(reader: Reader, word: "and" | "or", readNext: () => Truth): Truth {
  const truths = [readNext()];
  while (take(reader, word)) truths.push(readNext());
  return word === "or" ? any(truths) : all(truths);
}

function readAlternatives(reader: Reader, depth: number): Truth {
  return readChain(reader, "or", () => readChain(reader, "and", () => readGroup(reader, depth)));
}

/** A PEP 508 marker's truth; undefined when it does not parse, or depends on a value that is not given. */
export function evaluateMarker(marker: string, environment: Environment): boolean | undefined {
  const tokens = marker.match(/"[^"]*"|'[^']*'|[\w.]+|[<>=!~]+|\S/g) ?? [];
  const reader: Reader = { tokens, environment, at: 0, failed: false };
  const truth = readAlternatives(reader, 0);
  return reader.failed || reader.at !== tokens.length ? undefined : truth;
}
