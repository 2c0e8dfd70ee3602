import { evaluateAutoconf } from "../../evaluators/autoconf/index.ts";
import { BuildFacts } from "../../evaluators/facts.ts";
import { shellScriptNeeds } from "../../evaluators/shell/script.ts";
import { splitWords } from "../../formats/shell-words.ts";
import type { Machine } from "../../machine/machine.ts";
import { capped, type Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { nameOf } from "../../report/subject.ts";
import { type Build, likely } from "./build.ts";
import { buildFoldersIn } from "./build-folders.ts";
import { CONFIGURE_AC, GENERATOR_SCRIPTS } from "./files.ts";

export function observeAutotools(folder: Folder, machine: Machine): Build {
  const file = folder.text(folder.matching(CONFIGURE_AC)[0] ?? "", { refusedBy: "autoconf" });
  if (!file) return { needs: [], optional: [], unchecked: [], ownErrors: [], facts: new BuildFacts() };
  const { generatorNeeds, make, ...configure } = evaluateAutoconf(file, folder, machine, rememberedOptions(folder));
  const build = make ? withMake(configure, make) : configure;
  if (folder.has("configure")) return build;
  const [script] = folder.matching(GENERATOR_SCRIPTS);
  // autoreconf by itself may do without what the script asks for.
  const ofScript =
    script === undefined
      ? []
      : shellScriptNeeds(script, folder, machine)
          .filter((need) => !isAutotoolsProgram(need))
          .map((need) => likely(need, script));
  return { ...build, needs: [...generatorNeeds, ...build.needs, ...ofScript] };
}

/** Many of the values that configure hands to make are not known, so what make asks for only warns. */
function withMake(configure: Build, make: Build): Build {
  const { languages, compilation, unseenSources = configure.facts.unseenSources } = make.facts;
  const sure = make.needs.filter((need) => !need.unsure && need.anyOf[0].kind !== "path" && !isAutotoolsProgram(need));
  const needs = sure.map((need) => ({ ...capped(need, "WARN"), consequence: "make is likely to stop." }));
  return {
    ...configure,
    needs: [...configure.needs, ...needs],
    facts: {
      ...configure.facts,
      languages: new Map([...languages, ...configure.facts.languages]),
      compilation,
      unseenSources,
    },
  };
}

/** These come with autoconf and automake, which are asked for where configure is still to be made. */
function isAutotoolsProgram({ anyOf: [subject] }: Need): boolean {
  return /^(?:auto(?:conf|header|make|m4te|reconf|update)|aclocal)$/.test(nameOf(subject));
}

/** The arguments of the last run of configure, as the variables that they set. */
function rememberedOptions(root: Folder): Map<string, string> {
  const [log = ""] = [root, ...buildFoldersIn(root)].flatMap(
    (folder) => folder.text("config.log", { isHint: true })?.text ?? [],
  );
  const words = splitWords(/^ {2}\$ \S*configure(.*)/m.exec(log)?.[1] ?? "");
  return new Map(
    words.flatMap((word): [string, string][] => {
      const [, verb, name = "", value] = /^(?:--(enable|disable|with|without)-)?([\w.-]+)(?:=(.*))?$/.exec(word) ?? [];
      if (verb === undefined) return value === undefined || name.startsWith("-") ? [] : [[name, value]];
      const variable = `${verb.includes("able") ? "enable" : "with"}_${name.replace(/\W/g, "_")}`;
      return [[variable, value ?? (verb === "enable" || verb === "with" ? "yes" : "no")]];
    }),
  );
}
