import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import { asPlanLevel, EVERY_LEVEL } from "../levels.ts";
import type { Document } from "./document.ts";
import { ACCESS_LEVELS, type Access, PLAN } from "./names.ts";

const SECTIONS = ["Sections replaced or added", "Reason", "What had been seen"];

/** What a draft amendment says of itself. It is refused with all that it still lacks. */
export function readAmendment(
  name: string,
  text: string,
  others: readonly Document[],
): { parent: string; access: Access } {
  const digests = others.flatMap(({ sha256 }) => sha256 ?? []);
  if (digests.length === 0) throw new UsageError("refused", `${name} has nothing to amend. Freeze ${PLAN} first.`);
  const amends = /^\*\*Amends:\*\*[ \t]*`([\da-f]{64})`/m.exec(text)?.[1];
  const parent = digests.find((digest) => digest === amends);
  const [, level = ""] = /^\*\*Access level:\*\*(.*)$/m.exec(text) ?? [];
  const bare = level.replace(/[`"*_.]/g, "").trim();
  const stated = EVERY_LEVEL.find((known) => known === bare.toLowerCase());
  const access = stated && asPlanLevel(stated);
  const absent = SECTIONS.filter((title) => !new RegExp(`^#{1,6}[ \\t]+${title}[ \\t#:]*$`, "im").test(text));
  if (parent && access && absent.length === 0) return { parent, access };

  const lacking = [
    ...(parent ? [] : [`the line **Amends:** \`${digests.at(-1)}\``]),
    ...(access ? [] : [`an **Access level:** line (${listed(ACCESS_LEVELS, 4, "or")})`]),
    ...absent.map((title) => `the heading "## ${title}"`),
  ];
  throw new UsageError("refused", `${name} needs ${listed(lacking)}.`);
}
