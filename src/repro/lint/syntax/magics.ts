import type { Trace } from "../flow/trace.ts";
import { type Place, textOf, UNKNOWN, type Value } from "../flow/value.ts";
import type { Lexer } from "./lexer.ts";

const REST_OF_LINE = /[^\n]*/y;
/** These run the Python after them. */
const TIMING_MAGIC = /%?(?:time|timeit|prun|capture)\b(?: -\w(?: ?\d+)?){0,4}/y;
const SHELL_VARIABLE = /\$?\{([\w.]{1,80})\}|\$(\w{1,80})/g;
const LONGEST_LINE = 4000;

/** A line for the shell after `!`, or for IPython after `%`, whose magics such as `%cd` and `%pip` read like one. */
export function readMagic(lexer: Lexer, trace: Trace, place: Place): Value {
  const isTimed = lexer.text === "%" && lexer.skip(TIMING_MAGIC);
  let line = isTimed ? "" : lexer.take(REST_OF_LINE);
  while (line.endsWith("\\") && line.length < LONGEST_LINE && lexer.skip(/\n/y)) {
    line = line.slice(0, -1) + lexer.take(REST_OF_LINE);
  }
  lexer.advance();
  if (isTimed) return UNKNOWN;

  const [, variable, setting = ""] = /^(?:set_)?env (\w+)[= ](.*)/.exec(line) ?? [];
  if (variable !== undefined) {
    trace.assign(trace.member(trace.variable("os.environ"), variable), trace.string(setting, place));
    return UNKNOWN;
  }
  const filled = (_: string, braced?: string, bare = ""): string => textOf(trace.variable(braced ?? bare));
  const text = line.slice(0, LONGEST_LINE).replace(SHELL_VARIABLE, filled);
  return trace.call({ name: "os.system" }, [{ value: { text } }], place);
}
