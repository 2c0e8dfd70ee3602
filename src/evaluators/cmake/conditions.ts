import { all, any, not, type Truth } from "../../formats/truth.ts";
import { compareNumbers, releaseNumbers } from "../../versions/compare.ts";
import { holds } from "../../versions/grammar.ts";
import { areEqual, isKnown, UNKNOWN } from "../text.ts";
import { constantOf, isOn, itemsOf } from "./values.ts";
import type { Variables } from "./variables.ts";

export interface Word {
  readonly text: string;
  readonly isQuoted: boolean;
}

/** What a condition can ask about, besides variables. */
export interface Questions {
  readonly variables: Variables;
  exists(path: string, kind?: "folder"): Truth;
  hasTarget(name: string): Truth;
  hasCommand(name: string): Truth;
  /** Sets CMAKE_MATCH_0 and the others. */
  matches(text: string, pattern: string): Truth;
}

/** A word, or the result that took the place of some. */
type Term = Word | { readonly truth: Truth };

const ORDERS: Readonly<Record<string, string>> = {
  EQUAL: "==",
  LESS: "<",
  GREATER: ">",
  LESS_EQUAL: "<=",
  GREATER_EQUAL: ">=",
};
const UNARY =
  /^(?:EXISTS|COMMAND|TARGET|TEST|DEFINED|POLICY|IS_(?:DIRECTORY|SYMLINK|ABSOLUTE|READABLE|WRITABLE|EXECUTABLE))$/;
const BINARY = /^(?:(?:STR|VERSION_|PATH_)?(?:EQUAL|(?:LESS|GREATER)(?:_EQUAL)?)|MATCHES|IN_LIST|IS_NEWER_THAN)$/;

export function truthOfCondition(words: readonly Word[], questions: Questions): Truth {
  if (!words.some(({ text }) => text === "(")) return reduce(words.slice(), questions);
  const groups: Term[][] = [[]];
  for (const word of words) {
    const keyword = keywordOf(word);
    if (keyword === "(") groups.push([]);
    else if (keyword === ")" && groups.length > 1) {
      const truth = reduce(groups.pop() ?? [], questions);
      groups.at(-1)?.push({ truth });
    } else groups.at(-1)?.push(word);
  }
  return groups.length === 1 ? reduce(groups[0] ?? [], questions) : undefined;
}

/** As CMake does it: a sweep for each level of operators, with AND and OR on one level. */
function reduce(terms: Term[], questions: Questions): Truth {
  const truthOf = (term: Term): Truth => truthOfTerm(term, questions.variables);
  if (terms.length > 1) {
    sweep(terms, 2, UNARY, (keyword, operand) => unary(keyword, textOf(operand), questions));
    sweep(terms, 3, BINARY, (keyword, right, left) => binary(left, keyword, right, questions));
    sweep(terms, 2, /^NOT$/, (_, operand) => not(truthOf(operand)));
    sweep(terms, 3, /^(?:AND|OR)$/, (keyword, right, left) =>
      (keyword === "AND" ? all : any)([truthOf(left), truthOf(right)]),
    );
  }
  const only = terms[0];
  if (!only) return false;
  return terms.length === 1 ? truthOf(only) : undefined;
}

/** Replaces each run of `width` terms that has one of `operators` before its last term, until there is none. */
function sweep(
  terms: Term[],
  width: 2 | 3,
  operators: RegExp,
  apply: (keyword: string, last: Term, first: Term) => Truth,
): void {
  for (let length = 0; length !== terms.length && terms.length >= width; ) {
    length = terms.length;
    for (let at = 0; at + width <= terms.length; at += 1) {
      const keyword = keywordOf(terms[at + width - 2]);
      if (!operators.test(keyword)) continue;
      terms.splice(at, width, { truth: apply(keyword, terms[at + width - 1] as Term, terms[at] as Term) });
    }
  }
}

function truthOfTerm(term: Term, variables: Variables): Truth {
  if ("truth" in term) return term.truth;
  if (!isKnown(term.text)) return undefined;
  return constantOf(term.text) ?? (term.isQuoted ? false : isOn(variables.get(term.text)));
}

function unary(keyword: string, operand: string, questions: Questions): Truth {
  if (keyword === "POLICY") return true;
  if (keyword === "EXISTS") return operand !== "" && questions.exists(operand);
  if (keyword === "IS_DIRECTORY") return operand !== "" && questions.exists(operand, "folder");
  if (!isKnown(operand)) return undefined;
  if (keyword === "IS_ABSOLUTE") return /^(?:[/~]|\w:)/.test(operand);
  if (keyword === "TARGET") return questions.hasTarget(operand);
  if (keyword === "COMMAND") return questions.hasCommand(operand.toLowerCase());
  if (keyword !== "DEFINED") return undefined;
  const [, kind, name = operand] = /^(ENV|CACHE)\{(.*)\}$/.exec(operand) ?? [];
  const value = kind === "ENV" ? questions.variables.environment(name) : questions.variables.get(name);
  return value === UNKNOWN ? undefined : value !== undefined;
}

function binary(leftTerm: Term, keyword: string, rightTerm: Term, questions: Questions): Truth {
  const { variables } = questions;
  const left = operandOf(leftTerm, variables);
  if (keyword === "MATCHES") return questions.matches(left, textOf(rightTerm));
  if (keyword === "IN_LIST") return any(itemsOf(variables.get(textOf(rightTerm))).map((item) => areEqual(item, left)));
  const right = operandOf(rightTerm, variables);
  if (keyword === "STREQUAL" || keyword === "PATH_EQUAL") return areEqual(left, right);
  const operator = ORDERS[keyword.replace(/^(?:STR|VERSION_)/, "")];
  if (operator === undefined || !isKnown(left) || !isKnown(right)) return undefined;
  if (keyword.startsWith("VERSION_"))
    return holds(operator, compareNumbers(releaseNumbers(left), releaseNumbers(right)));
  if (keyword.startsWith("STR")) return holds(operator, Number(left > right) - Number(left < right));
  const difference = Number.parseFloat(left) - Number.parseFloat(right);
  return !Number.isNaN(difference) && holds(operator, difference);
}

function operandOf(term: Term, variables: Variables): string {
  const text = textOf(term);
  return "truth" in term || term.isQuoted || !isKnown(text) ? text : (variables.get(text) ?? text);
}

function textOf(term: Term): string {
  if (!("truth" in term)) return term.text;
  return term.truth === undefined ? UNKNOWN : String(Number(term.truth));
}

function keywordOf(term: Term | undefined): string {
  return term && !("truth" in term) && !term.isQuoted ? term.text : "";
}
