import common from "../../../rules/settings/common.json" with { type: "json" };
import docker from "../../../rules/settings/docker.json" with { type: "json" };
import dotnet from "../../../rules/settings/dotnet.json" with { type: "json" };
import go from "../../../rules/settings/go.json" with { type: "json" };
import native from "../../../rules/settings/native.json" with { type: "json" };
import node from "../../../rules/settings/node.json" with { type: "json" };
import php from "../../../rules/settings/php.json" with { type: "json" };
import python from "../../../rules/settings/python.json" with { type: "json" };
import ruby from "../../../rules/settings/ruby.json" with { type: "json" };
import rust from "../../../rules/settings/rust.json" with { type: "json" };
import terraform from "../../../rules/settings/terraform.json" with { type: "json" };

/** A row of `rules/settings/`: one way in which a setting does harm. Of a setting's rows, the first that fits counts. */
export interface SettingRow {
  /** A variable, or a key of the tool that heeds it. */
  readonly name: string;
  /** Ecosystems, which heed the environment, or names under which an ecosystem's `settings` gives a tool's own. */
  readonly heededBy: readonly string[];
  /** What the value must lead to: `path` for anything, `file`, `folder` or `program`. */
  readonly pointsTo?: string;
  /** The folder must hold one of these. */
  readonly holds?: readonly string[];
  /** The fix is to create the folder, and not to remove the setting. */
  readonly isToBeCreated?: boolean;
  readonly isAbsolute?: boolean;
  /** A pattern that captures each file that the value loads. It must be there, with one of `endings`. */
  readonly loads?: string;
  readonly endings?: readonly string[];
  /** The versions of the tool that the row is about, in the policy's grammar. All by default. */
  readonly versions?: string;
  /** A pattern for values that do harm as they stand. `fault` then says what is wrong: "is not a value that go knows". */
  readonly refuses?: string;
  readonly fault?: string;
  /** A pattern for values that are always fine, such as `off`. */
  readonly allows?: string;
  /** It is heeded only with all of these settings, and with none of those. */
  readonly onlyWith?: readonly string[];
  readonly unless?: readonly string[];
  /** Those of `onlyWith` would do harm by themselves, so the fix unsets them too. */
  readonly unsetsAll?: boolean;
  /** As Node spells them. All by default. */
  readonly os?: readonly string[];
  /** `env/harmful-setting` by default. */
  readonly rule?: string;
  /** The rule's own by default. */
  readonly state?: string;
  /** A sentence on what then happens. The rule's own by default. */
  readonly consequence?: string;
}

const FILES: readonly (readonly SettingRow[])[] = [
  common,
  node,
  python,
  go,
  rust,
  ruby,
  php,
  dotnet,
  native,
  terraform,
  docker,
];

export const SETTING_ROWS: readonly SettingRow[] = FILES.flat();
