import { dirname } from "node:path";
import { remembered } from "../../../collections.ts";
import { UsageError } from "../../../report/errors.ts";
import { sizeInWords } from "../../files/read.ts";
import { installedProgram } from "../../programs.ts";
import type { Project } from "../../project.ts";

export const MAX_TEXT_BYTES = 64 * 2 ** 20;
const TIMEOUT_SECONDS = 120;

/** The only programs that checking a quotation starts, and how to get each. */
const HOW_TO_GET = {
  pdftotext:
    "It comes with Poppler: apt install poppler-utils, dnf install poppler-utils, brew install poppler, " +
    "scoop install poppler or conda install -c conda-forge poppler.",
  detex: "It comes with TeX Live: apt install texlive-binaries, or brew install opendetex.",
};

export type Extractor = keyof typeof HOW_TO_GET;

/** What the program prints. Throws a `UsageError` that says why there is no text. */
export type Extract = (program: Extractor, args: readonly string[]) => Promise<string>;

export function extractorsOf(project: Project): Extract {
  const { host } = project;
  const env = Object.fromEntries(Object.entries(host.env).map(([name, value]) => [name, value ?? ""]));
  const files = new Map<Extractor, string | undefined>();

  return async (program, args) => {
    const file = remembered(files, program, () => installedProgram(project, program));
    const failure = (what: string): UsageError => new UsageError("unusable-input", `${program} ${what}`);
    if (file === undefined) throw failure(`is needed to read it, and is not installed. ${HOW_TO_GET[program]}`);

    const limits = { timeoutMs: TIMEOUT_SECONDS * 1000, maxOutputBytes: MAX_TEXT_BYTES };
    const outcome = await host.run({ file, args, cwd: dirname(file), env, ...limits });
    if (outcome.end === "failed") throw failure(`did not read it: ${outcome.reason}.`);
    if (outcome.end === "flooded") throw failure(`gave more than ${sizeInWords(MAX_TEXT_BYTES)} of text.`);
    if (outcome.end !== "exited") throw failure(`did not finish within ${TIMEOUT_SECONDS} seconds.`);
    if (outcome.code === 0) return outcome.stdout.replaceAll("\r\n", "\n");
    const [complaint] = outcome.stderr.trim().split("\n", 1);
    throw failure(`could not read it: ${complaint || `it exited with status ${outcome.code}.`}`);
  };
}
