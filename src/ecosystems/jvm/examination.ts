import { onlyListed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { type Build, buildNeeds } from "./build.ts";
import { BUILD_CHECKS } from "./checks.ts";
import { observeGradle } from "./gradle/observe.ts";
import { installedJdks, type Jdk, type JdkChoice, onJdk, shellJdk } from "./jdk.ts";
import { observeMaven } from "./maven/observe.ts";
import { javaPinNeeds, observePins, type Pins, toolPinNeeds } from "./pins.ts";

interface JvmFacts {
  /** The build that is judged. A folder with only a pin file has none. */
  readonly build: Build | undefined;
  /** Where a project offers both Maven and Gradle, either will do, so the other's declarations are only listed. */
  readonly spare: Build | undefined;
  readonly shell: JdkChoice;
  readonly installed: readonly Jdk[];
  readonly pins: Pins;
}

export const examine = defineExamination<JvmFacts>({
  observe,
  needs,
  settings: ({ build }) => build?.settings ?? {},
  checks: BUILD_CHECKS.map((check) => (facts) => facts.build && check(facts.build, facts.installed)),
});

async function observe(observation: Observation): Promise<JvmFacts> {
  const { folder, machine } = observation;
  const [shell, installed] = await Promise.all([shellJdk(folder, machine), installedJdks(folder, machine)]);
  const builds = await Promise.all([observeMaven(observation, shell), observeGradle(observation, shell, installed)]);
  const [build, spare] = builds.flatMap((one) => one ?? []).sort((a, b) => Number(canStart(b)) - Number(canStart(a)));
  return { build, spare, shell, installed, pins: observePins(observation) };
}

function needs({ build, spare, shell, installed, pins }: JvmFacts): Need[] {
  const pinned = javaPinNeeds(pins);
  return [
    ...(spare ? buildNeeds(spare, [], installed).map(onlyListed) : []),
    ...(build ? buildNeeds(build, pinned, installed) : onJdk(shell, pinned, installed)),
    ...toolPinNeeds(pins, build),
  ];
}

function canStart({ runner }: Build): boolean {
  return runner.wrapper !== undefined || runner.onPath !== undefined;
}
