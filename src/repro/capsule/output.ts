// A run's output as text to read.

import { excerptsOf, GAP } from "./excerpts.ts";
import { type Run, STREAMS, type StreamName } from "./records.ts";

const SHOWN = { head: 500, errors: 1500, tail: 2500 };

/** Both streams as one text. Without a `line_order`, stdout comes first. */
export function outputOf({ stdout, stderr, line_order = [] }: Run): string {
  const streams = [stdout, stderr].map(({ text }) => (text === "" ? [] : text.replace(/\n$/, "").split("\n")));
  const ordered = line_order.flatMap((count, turn) => streams[turn % 2]?.splice(0, count) ?? []);
  return [...ordered, ...streams.flat()].map((line) => `${line}\n`).join("");
}

/** Output to read at a glance. When it is long each stream stands alone, or a flood in one would hide the other. */
export function briefOutput(run: Run, isWhole = false): { streams: readonly StreamName[]; text: string }[] {
  const streams = STREAMS.filter((name) => run[name].text.trim() !== "");
  const text = outputOf(run);
  if (streams.length === 0) return [];
  if (isWhole || text.length <= SHOWN.head + SHOWN.tail) return [{ streams, text }];
  return streams.map((name) => {
    const excerpts = excerptsOf([{ text: run[name].text, firstLine: 0 }], SHOWN);
    return { streams: [name], text: excerpts.map((excerpt) => excerpt.text).join(GAP) };
  });
}
