import tables from "../../../rules/jvm-compatibility.json" with { type: "json" };
import { blocks, listedNeed, type Stated, versionNeed } from "../../needs/declared.ts";
import { capped, type Need } from "../../needs/need.ts";
import type { Evidence, State } from "../../report/types.ts";
import { compareNumbers, releaseNumbers } from "../../versions/compare.ts";
import { javaFeature } from "../../versions/java.ts";

/** A prerelease counts as its release. */
export function isAtLeast(version: string, floor: string): boolean {
  return compareNumbers(releaseNumbers(version), releaseNumbers(floor)) >= 0;
}

/** A language level is a floor for the compiler and, once javac has dropped it, a ceiling. */
export function levelNeeds(stated: Stated, ifUnmet: State): Need[] {
  const level = /^\d+(?:\.\d+)?$/.test(stated.spec) ? javaFeature(stated.spec) : undefined;
  if (level === undefined || ifUnmet === "PASS") return [listedNeed("java", stated)];
  const consequence = "javac cannot compile for a Java that is newer than itself.";
  const floor = versionNeed("java", stated, "java", { range: `>=${level}`, ifUnmet, consequence });
  return [floor, ...boundsOf("Java", { ...stated, spec: String(level) }).map((need) => capped(need, ifUnmet))];
}

/** Each of the `steps` is a version, and the value that holds from it on. */
export function stepFor(steps: readonly (readonly (string | null)[])[], version: string): string | undefined {
  return steps.findLast(([from]) => from && isAtLeast(version, from))?.[1] ?? undefined;
}

/** What a product's version asks of the JDK and of Gradle. */
export function boundsOf(product: string, stated: Stated | undefined): Need[] {
  if (!stated || !/^\d/.test(stated.spec)) return [];
  const { spec: version, source } = stated;
  return tables.pairs.flatMap(({ tool, bound, steps, says, state = "BLOCKED", consequence, ...row }) => {
    const limit = row.product === product && stepFor(steps, version);
    if (!limit) return [];
    const clause = bound === ">=" ? `needs ${limit} or later` : `${says ?? "works up to"} ${limit}`;
    const outcome = { ifUnmet: state as State, implied: `${product} ${version} ${clause}`, consequence };
    const isJava = tool === "java";
    return versionNeed(tool, { spec: isJava ? bound + limit : limit, source }, isJava ? "java" : "minimum", outcome);
  });
}

/** `opensCompiler`: the build opens javac's packages by hand, which is all that JDK 16 to 20 ask of an old Lombok. */
export function lombokBounds(lombok: Stated | undefined, opensCompiler: boolean): Need[] {
  if (!lombok || !/^1\.\d+\.\d+$/.test(lombok.spec)) return [];
  if (!opensCompiler || isAtLeast(lombok.spec, "1.18.20")) return boundsOf("Lombok", lombok);
  const implied = `Lombok ${lombok.spec} works up to 20`;
  return [jdkBound(lombok.source, "<=20", implied, "Lombok reaches into javac, and crashes a newer one.")];
}

/** A bound on the JDK that follows from something else. */
export function jdkBound(source: Evidence, spec: string, implied: string, consequence: string): Need {
  return versionNeed("java", { spec, source }, "java", { ...blocks(consequence), implied });
}
