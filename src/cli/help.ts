import { Page, type TerminalOptions } from "../render/terminal/page.ts";
import type { CliCommand } from "./cli-command.ts";
import type { Flag } from "./flags.ts";

const EXAMPLES = ["devrepro", "make 2>&1 | devrepro doctor --log -", 'devrepro check --skip "docker/*" --json'];

/** It fits a screen of 80 by 24. */
export function generalHelp(commands: readonly CliCommand[], options: TerminalOptions): string {
  const page = new Page(options);
  page.paragraph("Why won't this build on my machine? A verdict and a plan, with nothing changed.");
  section(
    page,
    "Usage: devrepro [COMMAND] [FLAGS]",
    commands.map((command) => [synopsis(command), command.summary]),
  );
  showExamples(page, EXAMPLES);
  page.gap();
  page.paragraph("devrepro help COMMAND lists a command's flags.");
  page.paragraph("Exit status: 0 ready, 1 warnings, 2 blocked, 3 our fault, 4 a wrong call.");
  return page.toString();
}

export function commandHelp(command: CliCommand, options: TerminalOptions, program = "devrepro"): string {
  const page = new Page(options);
  page.paragraph(command.summary);
  section(
    page,
    "Usage",
    [command.name, ...command.aliases].map((name) => [`${program} ${synopsis({ ...command, name })} [FLAGS]`]),
  );
  section(
    page,
    "Arguments",
    command.positionals.map(({ placeholder = "", description }) => [placeholder, description]),
  );
  section(page, "Flags", command.flags.map(flagRow));
  showExamples(page, command.examples);
  return page.toString();
}

export function section(page: Page, title: string, rows: readonly (readonly string[])[]): void {
  if (rows.length === 0) return;
  page.heading(title);
  page.table(rows, 2);
}

/** Never wrapped, so that they can be pasted. */
function showExamples(page: Page, examples: readonly string[]): void {
  if (examples.length > 0) page.heading("Examples");
  for (const example of examples) page.line(example, 2);
}

export function synopsis({ name, positionals }: CliCommand): string {
  return [
    name,
    ...positionals.map(({ placeholder, isRequired, isList }) => {
      const word = isList ? `${placeholder}...` : placeholder;
      return isRequired ? word : `[${word}]`;
    }),
  ].join(" ");
}

function flagRow({ name, short, placeholder, description }: Flag): string[] {
  return [[short && `-${short},`, `--${name}`, placeholder].filter(Boolean).join(" "), description];
}
