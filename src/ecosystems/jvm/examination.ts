import { onlyListed } from "../../needs/declared.ts";
import { type Need, toolOf } from "../../needs/need.ts";
import { defineExamination, type Observation } from "../ecosystem.ts";
import { type Build, buildNeeds, type JavaSetup } from "./build.ts";
import { BUILD_CHECKS } from "./checks.ts";
import { observeGradle } from "./gradle/observe.ts";
import { installedJdks, onJdk, shellJdk } from "./jdk.ts";
import { observeMaven } from "./maven/observe.ts";
import { pinnedNeeds } from "./pins.ts";

interface JvmFacts extends Observation, JavaSetup {
  /** The build that is judged. A folder with only a pin file has none. */
  readonly build: Build | undefined;
  /** Where a project offers both Maven and Gradle, either will do, so the other's declarations are only listed. */
  readonly spare: Build | undefined;
}

export const examine = defineExamination<JvmFacts>({
  observe,
  needs,
  settings: ({ build }) => build?.settings ?? {},
  checks: BUILD_CHECKS.map((check) => (facts) => facts.build && check(facts.build)),
});

async function observe(observation: Observation): Promise<JvmFacts> {
  const { folder, machine } = observation;
  const [shell, installed] = await Promise.all([shellJdk(folder, machine), installedJdks(folder, machine)]);
  const setup = { ...observation, shell, installed };
  const builds = await Promise.all([observeMaven(setup), observeGradle(setup)]);
  const [build, spare] = builds.flatMap((one) => one ?? []).sort((a, b) => Number(canStart(b)) - Number(canStart(a)));
  return { ...setup, build, spare };
}

function needs(facts: JvmFacts): Need[] {
  const { build, spare, shell, installed } = facts;
  const pinned = pinnedNeeds(facts, build?.runner);
  const ofJava = pinned.filter((need) => toolOf(need) === "java");
  return [
    ...(spare ? buildNeeds(spare, []).map(onlyListed) : []),
    ...(build ? buildNeeds(build, ofJava) : onJdk(shell, ofJava, installed)),
    ...pinned.filter((need) => !ofJava.includes(need)),
  ];
}

function canStart({ runner }: Build): boolean {
  return runner.wrapper !== undefined || runner.onPath !== undefined;
}
