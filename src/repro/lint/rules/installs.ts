// The part of env-pinned that is about code: packages that a script installs as it runs.

import data from "../../../../rules/code/installs.json" with { type: "json" };
import { listed } from "../../../report/words.ts";
import { argumentsAt, keyword, positional } from "../flow/arguments.ts";
import { CallTable, type Row } from "../flow/table.ts";
import type { Trace } from "../flow/trace.ts";
import type { Call } from "../flow/value.ts";
import { itemsOf } from "../flow/value.ts";
import { COMMIT } from "../manifests/manifest.ts";
import type { Check, Hit } from "./check.ts";

interface InstallRow extends Row {
  /** The signature of the packages. */
  readonly packages: string;
  /** The word that makes the command install. */
  readonly verb?: string;
  /** What shows, in a package's own text, that it is one version. */
  readonly pin?: string;
}

const INSTALLERS = new CallTable<InstallRow>(data.calls);
const PIN_KEYS = data.pinKeys.split(" ");
const LOCAL = /^[.~/$\uE000]|\.(?:whl|zip|tar\.gz|tgz)$|^pip$/;
const DATED_SNAPSHOT = /\d{4}-\d\d-\d\d/;

export function unpinnedInstalls(trace: Trace): Check {
  const hits: Hit[] = [];
  return {
    call(call) {
      const row = INSTALLERS.find(trace.family, call);
      const loose = row && !isPinnedByOption(call) ? loosePackages(call, row) : [];
      if (loose.length === 0) return;
      trace.keep(hits, {
        at: call.at,
        claim: `installs whichever version is newest of ${listed(loose, 3)}`,
        hint: data.fix,
      });
    },
    hits: () => hits,
  };
}

function isPinnedByOption(call: Call): boolean {
  return keyword(call, PIN_KEYS) !== undefined || DATED_SNAPSHOT.test(keyword(call, ["repos"])?.text ?? "");
}

function loosePackages(call: Call, { packages, verb, pin }: InstallRow): string[] {
  if (verb !== undefined && !verb.split(" ").includes(positional(call)[0]?.text ?? "")) return [];
  const given = argumentsAt(call, packages).slice(verb === undefined ? 0 : 1);
  const texts = given.flatMap(itemsOf).flatMap(({ text }) => text || []);
  return texts.filter((text) => !LOCAL.test(text) && !COMMIT.test(text) && !(pin && new RegExp(pin).test(text)));
}
