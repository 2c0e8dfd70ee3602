import { PROGRAMS, readArguments } from "../../shell-options.ts";
import type { Step } from "./steps.ts";

interface Download {
  readonly url: string;
  /** From the step's folder. */
  readonly file: string;
}

/** Both programs take an address without its scheme too. */
const ADDRESS = /^(?:(?:https?|ftp):\/\/[^/\s]|(?:[a-z\d][\w-]*\.)+[a-z]{2,}\/)/i;

/** The files that a step of curl or wget saves. */
export function downloadsOf({ program, args, outputs }: Step): Download[] {
  if (program !== "curl" && program !== "wget") return [];
  const read = readArguments(program, args);
  const urls = read.flatMap(({ option, value = "" }) => (option === undefined && ADDRESS.test(value) ? value : []));
  const valuesOf = (names: readonly string[]): string[] =>
    read.filter(({ option = "" }) => names.includes(option)).map(({ value = "" }) => value);
  const options = PROGRAMS.downloaders[program];
  if (valuesOf(options.savesNothing).length > 0) return [];

  const named = valuesOf(options.file);
  const keepsName = program === "wget" || valuesOf(options.keepsName).length > 0;
  const [folder] = valuesOf(options.folder);
  const inFolder = (name: string): string => (folder ? `${folder.replace(/\/$/, "")}/${name}` : name);
  return urls.flatMap((address, index) => {
    const url = /^\w+:\/\//.test(address) ? address : `http://${address}`;
    const given = named[program === "curl" ? index : 0];
    if (given === "-" || (given === undefined && !keepsName)) return outputs.map((file) => ({ url, file }));
    if (given !== undefined) return { url, file: program === "curl" ? inFolder(given) : given };
    return { url, file: inFolder(url.replace(/[?#].*/s, "").replace(/.*\//s, "")) };
  });
}
