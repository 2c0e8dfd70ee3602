import { defineExamination, type Observation } from "../../ecosystems/ecosystem.ts";
import { parseDotenv } from "../../formats/dotenv.ts";
import type { Presence } from "../../machine/environment.ts";
import type { Machine } from "../../machine/machine.ts";
import { osName } from "../../machine/platform.ts";
import type { Tool } from "../../machine/tool.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import type { OtherCopy } from "../../needs/tools/groups.ts";
import { switchTo } from "../../needs/tools/remedy.ts";
import type { Folder } from "../../project/folder.ts";
import type { Policy, Stated, ToolRange } from "../../project/policy.ts";
import { type Finding, finding, presenceEvidence, systemEvidence } from "../../report/finding.ts";
import { tools } from "../../report/subject.ts";
import type { State } from "../../report/types.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import { type GrammarName, isValidRange, satisfies } from "../../versions/index.ts";

interface BadTool {
  readonly bad: ToolRange;
  readonly tool: Tool;
  /** Of the same release line, so that the project's other declarations are likely to take it. */
  readonly better: OtherCopy | undefined;
}

interface PolicyFacts {
  readonly policy: Policy;
  readonly osName: string;
  readonly badTools: readonly BadTool[];
  readonly variables: readonly (Stated<string> & { readonly presence: Presence })[];
}

export const examine = defineExamination<PolicyFacts>({
  observe,
  needs: ({ policy }) => [
    ...policy.required.map((range) => needOf(range, "BLOCKED")),
    ...policy.optional.map((range) => needOf(range, "WARN")),
    ...policy.knownBad.map(({ tool, source }): Need => toolNeed(tool, source, "PASS")),
    ...policy.libraries.map(({ value, source }): Need => ({ anyOf: [value], source })),
    ...containerNeeds(policy),
  ],
  checks: [mistakes, unsupportedOs, knownBadVersions, missingVariables],
});

async function observe({ project, machine }: Observation): Promise<PolicyFacts> {
  const { policy } = project;
  const inFiles = policy.variables.length > 0 ? namesInEnvFiles(project.root) : [];
  for (const { value } of policy.variables) project.noteVariable(value, inFiles.includes(value));
  return {
    policy,
    osName: osName(machine.system.os),
    badTools: (await Promise.all(policy.knownBad.map((bad) => findBadTool(bad, policy, machine)))).flat(),
    variables: policy.variables.map((variable) => ({
      ...variable,
      presence: inFiles.includes(variable.value) ? "set" : machine.env.presence(variable.value),
    })),
  };
}

async function findBadTool(bad: ToolRange, { knownBad }: Policy, machine: Machine): Promise<BadTool[]> {
  const tool = await machine.tool(bad.tool);
  if (!tool || !isIn(bad, tool)) return [];
  const lineOf = ({ version }: Tool): string =>
    releaseNumbers(version ?? "")
      .slice(0, tool.name === "node" ? 1 : 2)
      .join(".");
  const other = (await machine.copies(bad.tool)).findLast(
    (copy) => lineOf(copy) === lineOf(tool) && !knownBad.some((range) => range.tool === bad.tool && isIn(range, copy)),
  );
  return [{ bad, tool, better: other && { tool: other, useCommand: machine.useCommand(other) } }];
}

function isIn({ tool, value }: ToolRange, { version }: Tool): boolean {
  return version !== null && satisfies(grammarFor(tool), value, version) === true;
}

function namesInEnvFiles(root: Folder): string[] {
  return [".env", ".env.local"]
    .flatMap((file) => root.parse(file, parseDotenv, { isHint: true })?.[1] ?? [])
    .flatMap(({ name, value }) => (value === "" ? [] : name));
}

function grammarFor(tool: string): GrammarName {
  return tool === "java" || tool === "javac" ? "java" : "policy";
}

function needOf({ tool, value, source }: ToolRange, state: State): Need {
  const consequence = `The project's policy ${state === "BLOCKED" ? "requires" : "recommends"} it.`;
  const constraint = { spec: value, grammar: grammarFor(tool), ifUnmet: state, consequence };
  return { anyOf: tools(tool), source, ifAbsent: state, constraint };
}

function containerNeeds({ requiresCompose, requiresDevcontainer }: Policy): Need[] {
  const source = requiresCompose ?? requiresDevcontainer;
  if (!source) return [];
  const engine: Need = { anyOf: tools("docker", "podman"), source };
  return requiresCompose ? [engine, { anyOf: tools("docker-compose", "podman-compose"), source }] : [engine];
}

function mistakes({ policy }: PolicyFacts): Finding[] {
  const unreadable = policy.knownBad
    .filter(({ tool, value }) => !isValidRange(grammarFor(tool), value))
    .map(({ value, source }) => ({ value: `"${value}" is not a version or a range.`, source }));
  return [...policy.mistakes, ...unreadable].map(({ value, source }) =>
    finding("policy/invalid", {
      component: source.path ?? "policy",
      summary: `${source.path}:${source.line ?? 1}: ${value}`,
      evidence: [source],
    }),
  );
}

function unsupportedOs({ policy, osName }: PolicyFacts): Finding | undefined {
  const support = policy.supportedOs.get(osName.toLowerCase());
  if (support?.value !== false) return undefined;
  return finding("policy/unsupported-os", {
    component: "os",
    summary: `This is ${osName}, which ${support.source.path} rules out.`,
    detected: osName,
    evidence: [support.source, systemEvidence(osName)],
  });
}

function knownBadVersions({ badTools }: PolicyFacts): Finding[] {
  return badTools.map(({ bad, tool, better }) => {
    const remedy = better && switchTo(better);
    return finding("policy/known-bad-version", {
      component: bad.tool,
      summary: `${bad.tool} is ${tool.version}, which ${bad.source.path} lists as known to be bad.${remedy?.note ?? ""}`,
      required: `not ${bad.value}`,
      detected: tool.version,
      evidence: [bad.source, tool.evidence],
      hint: remedy?.hint,
      fix: remedy?.fix,
    });
  });
}

function missingVariables({ variables }: PolicyFacts): Finding[] {
  return variables.flatMap(({ value: name, source, presence }) => {
    if (presence === "set") return [];
    const seen = { component: name, evidence: [source, presenceEvidence(name, presence)] };
    if (presence === "unset") {
      return finding("policy/variable-missing", {
        ...seen,
        summary: `${name} is not set, but ${source.path} requires it.`,
      });
    }
    return finding("policy/variable-missing", {
      ...seen,
      state: "UNKNOWN",
      summary: `${source.path} requires ${name}, and this server cannot see whether your shell sets it.`,
      consequence: "An MCP client passes on only a few variables.",
      hint: "Run devrepro check in your terminal.",
    });
  });
}
