import { TEMPLATE_ENDINGS } from "../project/templates.ts";
import { fileEvidence, finding } from "../report/finding.ts";
import type { Hit } from "./hits.ts";
import { type LogContext, logEvidence, OWN, type Reading, UNCLEAR } from "./reading.ts";

/** What each developer makes, or the build does. */
const NOT_COMMITTED = /(?:^|\/)\.env\b|\blocal\b|\.(?:o|a|so|node|pem|key)$|generated|[._]pb2?\b/;

/** A file that is not there is the project's fault only if the project should have brought it. */
export function readFile(file: string, hit: Hit, context: LogContext): Reading {
  const { own, findings } = context;
  const { from } = hit.values;
  const ofCheckout = findings.find(
    ({ rule_id, component }) => /^(?:git|env|checkout)\//.test(rule_id) && `/${file}/`.includes(`/${component}/`),
  );
  if (ofCheckout) return { is: "confirmed", findings: [ofCheckout] };
  if (!own.wouldHold(file) || own.has(file)) return UNCLEAR;

  const template = templatesOf(file).find((one) => own.has(one));
  if (template !== undefined) {
    const found = finding("log/setup-missing", {
      component: file,
      summary: `The log shows that ${file} is missing, and the project has only a template of it.`,
      evidence: [logEvidence(hit), fileEvidence(template)],
      hint: `Copy ${template} to that name, and fill it in.`,
    });
    return { is: "confirmed", findings: [found] };
  }
  const isAskedByOwn = from === undefined || own.has(from);
  return isAskedByOwn && !NOT_COMMITTED.test(file) && !mayBeIgnored(file, context) ? OWN : UNCLEAR;
}

/** An import may leave out its file's ending. */
function templatesOf(file: string): string[] {
  const names = /\.\w+$/.test(file) ? [file] : [file, ...["js", "json", "ts", "rb"].map((end) => `${file}.${end}`)];
  return names.flatMap((name) =>
    TEMPLATE_ENDINGS.flatMap((ending) => [name + ending, name.replace(/(\.\w+)?$/, `${ending}$1`)]),
  );
}

/** Only by the plain names and endings in the root's .gitignore, which is enough to doubt. */
function mayBeIgnored(file: string, { root }: LogContext): boolean {
  const names = file.replace(root.path, "").split(/[\\/]/);
  const entries = root.has(".gitignore") ? (root.text(".gitignore")?.text.split("\n") ?? []) : [];
  return entries.some((entry) => {
    const last =
      entry
        .trim()
        .split("/")
        .findLast((name) => /\w/.test(name)) ?? "#";
    return last.startsWith("*")
      ? file.endsWith(last.slice(1))
      : names.some((name) => last === name || last.startsWith(`${name}.`));
  });
}
