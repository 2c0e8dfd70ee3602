import { parseJson } from "../../formats/json.ts";
import { firstFolder, inHome, xdgFolder } from "../../machine/view.ts";
import type { Stated } from "../../needs/declared.ts";
import { type Field, readField } from "../../project/field.ts";
import { matchesGlob } from "../../project/glob.ts";
import { fileEvidence, presenceEvidence } from "../../report/finding.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";

export interface Config {
  /** `config.platform`: versions that Composer assumes, and does not look for. */
  readonly overrides: ReadonlyMap<string, Stated>;
  /** Whether Composer is told to ignore that requirement of the platform. */
  ignores(target: string): boolean;
  readonly skipsDev: boolean;
  readonly vendor: string;
  /** The user's config.json, by the dotted keys below `config`, and `repositories`. */
  readonly usersSettings: Settings;
  /** The files and the variable that Composer cannot parse. They hold tokens, so none of their text is kept. */
  readonly damaged: readonly Evidence[];
}

export function readConfig(manifest: Field | undefined, { folder, machine }: Observation): Config {
  const { env, disk } = machine;
  const isOn = (name: string): boolean => (env.get(name) ?? "0") !== "0";
  const ignored = isOn("COMPOSER_IGNORE_PLATFORM_REQS") ? "*" : (env.get("COMPOSER_IGNORE_PLATFORM_REQ") ?? "");
  const usualHomes = [env.get("APPDATA")?.concat("/Composer"), xdgFolder(machine, "CONFIG")?.concat("/composer")];
  const home = env.get("COMPOSER_HOME") ?? firstFolder(machine, ...usualHomes, inHome(machine, ".composer"));
  const usersFiles = home === undefined ? [] : ["config.json", "auth.json"].map((name) => disk.path.join(home, name));
  const texts: [Evidence, string | undefined][] = [
    ...usersFiles.map((path): [Evidence, string | undefined] => [fileEvidence(path, "not JSON"), disk.text(path)]),
    [fileEvidence(folder.nameOf("auth.json"), "not JSON"), folder.text("auth.json", { isHint: true })?.text],
    [presenceEvidence("COMPOSER_AUTH", "set"), env.get("COMPOSER_AUTH")],
  ];
  const ofUser = readField(usersFiles[0], parseJson, disk);
  const overrides = [ofUser, manifest].flatMap((file) => file?.get("config", "platform").entries() ?? []);
  return {
    overrides: new Map(
      overrides.flatMap(([name, field]) =>
        field.text ? [[name.toLowerCase(), { spec: field.text, source: field.evidence() }]] : [],
      ),
    ),
    ignores: (target) => ignored.split(",").some((pattern) => matchesGlob(pattern.trim(), target)),
    skipsDev: isOn("COMPOSER_NO_DEV"),
    vendor: env.get("COMPOSER_VENDOR_DIR") ?? manifest?.get("config", "vendor-dir").text ?? "vendor",
    usersSettings: (name) => ofUser && settingIn(ofUser, name),
    damaged: texts.flatMap(([evidence, text]) => (manifest && !isJson(text) ? evidence : [])),
  };
}

/** Of a table only the keys are told, and its evidence has no value: these files hold tokens. */
function settingIn(document: Field, name: string): Setting | undefined {
  const { value, file } = document.get(...(name === "repositories" ? [] : ["config"]), ...name.split("."));
  const text = typeof value === "object" ? Object.keys(value ?? {}).join() : value?.toString();
  return text ? { name, value: text, source: fileEvidence(file.name, name) } : undefined;
}

function isJson(text = "{}"): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
