import table from "../../rules/snapshot.json" with { type: "json" };
import { entryIn, unique } from "../collections.ts";
import { isVariable } from "../report/setting.ts";
import type { RecordedSetting } from "../report/snapshot.ts";
import type { Assessment } from "../scan/assess.ts";

/** The settings of one package manager that a snapshot records. No other key's value is ever read out. */
interface RecordedKeys {
  /** The name under which an ecosystem's `settings` gives them. */
  readonly heededBy: string;
  /** For each key, a pattern for the values that come to the same as none. */
  readonly defaults: Readonly<Record<string, string | undefined>>;
  /** Their values name private hosts or the user's own files. */
  readonly onlyWhetherSet?: readonly string[];
}

const MANAGERS = new Map<string, RecordedKeys>(Object.entries(table.settings));
const SCOPED_REGISTRY = /^@.+:registry$/;

/** Every key for the first folder that uses a manager, and for later folders what is different there. */
export function collectSettings({ settings, packages }: Assessment): RecordedSetting[] {
  const scopes = unique(packages.flatMap(({ name }) => /^@[^/]+/.exec(name)?.[0] ?? []));
  return [...MANAGERS].flatMap(([tool, { heededBy, defaults, onlyWhetherSet = [] }]) => {
    const scoped = tool === "npm" ? scopes.map((scope) => `${scope}:registry`) : [];
    const users = settings.filter(({ tools }) => tools[heededBy]);
    return [...Object.keys(defaults), ...onlyWhetherSet, ...scoped].flatMap((name) => {
      const rows = users.map(({ folder, tools }, index): RecordedSetting => {
        const setting = tools[heededBy]?.(name);
        const value = recordedValue(tool, name, setting?.value ?? "") ?? null;
        const origin = setting && (isVariable(setting) ? setting.name : setting.source.path);
        return {
          tool,
          name,
          value,
          set_in: value === null ? undefined : origin,
          folder: index === 0 ? undefined : folder,
        };
      });
      const first = rows[0]?.value;
      return rows.filter(({ value }, index) => (index > 0 ? value !== first : value !== null || !isScoped(name)));
    });
  });
}

/** `undefined` for a key that is not recorded, and `null` for one without a value. */
export function recordedValue(tool: string, name: string, value: string): string | null | undefined {
  const { defaults = {}, onlyWhetherSet = [] } = MANAGERS.get(tool) ?? {};
  if (onlyWhetherSet.includes(name)) return value === "" ? null : "set";
  if (!Object.hasOwn(defaults, name) && !isScoped(name)) return undefined;
  // The gate hides a login too, but then two people's values could not be compared.
  return value.replace(/(?<=:\/\/)[^\s/]*@/g, "") || null;
}

/** A scope's own registry is listed only where it is set. */
export function isScoped(name: string): boolean {
  return SCOPED_REGISTRY.test(name);
}

/** One spelling for values that mean the same, and `null` for the tool's default. */
export function meaningOf({ tool, name, value }: RecordedSetting): string | null {
  if (value === null) return null;
  const plain = value.replace(/\/$/, "");
  const meaning = plain.replace(/^(?:1|yes|on|true)$/i, "true").replace(/^(?:0|no|off|false)$/i, "false");
  const { defaults = {} } = MANAGERS.get(tool) ?? {};
  const usual = new RegExp(`^(?:${entryIn(defaults, name) ?? ""})$`);
  return usual.test(plain) || usual.test(meaning) ? null : meaning;
}
