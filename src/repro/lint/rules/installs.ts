// The part of env-pinned that is about code: packages that a script installs as it runs.
import { listed } from "../../../report/words.ts";
import { argumentsAt, type Call, keyword, positional } from "../flow/calls.ts";
import type { Trace } from "../flow/trace.ts";
import { itemsOf } from "../flow/value.ts";
import { callTable, INSTALLS } from "../tables.ts";
import type { Check, Hit } from "./check.ts";

interface InstallRow {
  /** The signature of the packages. */
  readonly packages: string;
  /** The word that makes the command install. */
  readonly verb?: string;
  /** What shows, in a package's own text, that it is one version. */
  readonly pin?: string;
  /** The options that pin, if not the table's usual ones. */
  readonly pinKeys?: readonly string[];
}

const installerOf = callTable<InstallRow>(INSTALLS.calls);

export function unpinnedInstalls(trace: Trace): Check {
  const hits: Hit[] = [];
  return {
    call(call) {
      const loose = loosePackages(call);
      if (loose.length === 0) return;
      const claim = `installs whichever version is newest of ${listed(loose, 3)}`;
      trace.keep(hits, { at: call.at, claim, hint: INSTALLS.fix });
    },
    hits: () => hits,
  };
}

function loosePackages(call: Call): string[] {
  const row = installerOf(call);
  if (!row || keyword(call, ...(row.pinKeys ?? INSTALLS.pinKeys))) return [];
  if (INSTALLS.datedSnapshot.test(keyword(call, "repos")?.text ?? "")) return [];
  const { packages, verb, pin } = row;
  if (verb !== undefined && !verb.split(" ").includes(positional(call)[0]?.text ?? "")) return [];
  const given = argumentsAt(call, packages).slice(verb === undefined ? 0 : 1);
  // What pip's -e names is a folder, unless it is an address.
  const editable = argumentsAt(call, "... -e").filter(({ text }) => text?.includes("://"));
  const texts = [...given, ...editable].flatMap(itemsOf).flatMap(({ text }) => text || []);
  return texts.filter((text) => !INSTALLS.local.test(text) && !INSTALLS.commit.test(text) && !(pin && text.match(pin)));
}
