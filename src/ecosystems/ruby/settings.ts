import { inHome } from "../../machine/view.ts";
import { entriesIn, inEntries, inEnvironment, layered } from "../../project/settings.ts";
import { isVariable, type Setting, type Settings } from "../../report/setting.ts";
import { inFolder } from "../../report/shell.ts";
import type { Observation } from "../ecosystem.ts";
import { managerCommand } from "../shared/commands.ts";

/** Bundler's settings, by the name of their variable. The project's file beats the environment, which beats the user's file. */
export function readSettings({ folder, machine, project }: Observation): Settings {
  const { env, disk } = machine;
  if (env.get("BUNDLE_IGNORE_CONFIG")) return inEnvironment(machine);
  const userHome = env.get("BUNDLE_USER_HOME") ?? inHome(machine, ".bundle");
  const userFile = env.get("BUNDLE_USER_CONFIG") ?? (userHome && disk.path.join(userHome, "config"));
  const localFile = `${env.get("BUNDLE_APP_CONFIG") ?? ".bundle"}/config`;

  function inFile(path = "", text = ""): Settings {
    const entries = entriesIn(text, /^(BUNDLE_\S+): (.*)/).map((entry) => ({
      ...entry,
      value: entry.value.trim().replace(/^(["'])(.*)\1$/, "$2"),
    }));
    for (const { key, value } of entries) project.noteSetting(key, value);
    const keyOf = (name: string): string => name.slice("BUNDLE_".length).toLowerCase();
    return inEntries(path, entries, (name) => ({
      undo: inFolder(folder.name, managerCommand("bundler", "unset", { name: keyOf(name) })),
    }));
  }
  const local = inFile(folder.nameOf(localFile), folder.text(localFile, { isHint: true })?.text);
  return layered(local, inEnvironment(machine), inFile(userFile, userFile && disk.text(userFile)));
}

/** The setting for one gem: `BUNDLE_BUILD__IDN___RUBY` for `build.idn-ruby`. */
export function gemSetting(settings: Settings, kind: "BUILD" | "LOCAL", gem: string): Setting | undefined {
  return settings(`BUNDLE_${kind}__${gem.toUpperCase().replaceAll("-", "___")}`);
}

export function isOn(setting: Setting | undefined): setting is Setting {
  return setting !== undefined && !/^(?:false|f|no|n|0|)$/i.test(setting.value);
}

/** "BUNDLE_FROZEN=true" or "BUNDLE_FROZEN: true in .bundle/config". */
export function whereSet(setting: Setting): string {
  return `${setting.source.excerpt}${isVariable(setting) ? "" : ` in ${setting.source.path}`}`;
}
