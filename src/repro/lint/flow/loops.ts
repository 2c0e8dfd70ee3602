// What a loop, or a function that maps another over a list, gives each time.

import { positional } from "./arguments.ts";
import { choice, collection, derived, type OuterCall, type Value, valuesIn } from "./value.ts";

const MAPPER = /(?:^|::)(?:forEach|foreach|(?:future_)?(?:map|walk)(?:_df[rc]?)?|(?:mc|future_)?[ls]apply)$/;

export function elementOf(value: Value): Value {
  if (value.entries?.length) return choice(valuesIn(value));
  const [receiver, first = {}] = value.from ?? [];
  if (value.name === "enumerate()") return tuple({}, elementOf(first));
  if (value.name === "os.walk()") return tuple(first);
  if (value.madeBy !== undefined && value.name?.endsWith(".items()") && receiver?.entries?.length)
    return tuple(choice(receiver.entries.map(({ key }) => ({ text: key }))), elementOf(receiver));
  return { ...derived([value]), text: value.text };
}

/** What the function among these arguments is called with, if it is mapped over a list. */
export function mappedElement({ name, receiver, entries }: Omit<OuterCall, "outer">): Value | undefined {
  if (!MAPPER.test(name)) return undefined;
  const list = [receiver, ...positional({ entries })].find((one) => (one?.text ?? one?.entries) !== undefined);
  return list ? elementOf(list) : {};
}

function tuple(...values: readonly Value[]): Value {
  return collection(values.map((value) => ({ value })));
}
