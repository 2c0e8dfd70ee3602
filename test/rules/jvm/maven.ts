import { over } from "../../support/scenarios.ts";
import { activeJdk, mavenProject, pom, tag, tags } from "./worlds.ts";

const tooOld = ["BLOCKED java/version-mismatch"];
const plugin = (artifactId, ...rest) => tag("build", tag("plugins", tag("plugin", tags({ artifactId }), ...rest)));
const parent = (artifactId, version = "1") => tag("parent", tags({ artifactId, version }));
const enforcer = (rule, values, options = {}) =>
  plugin(
    "maven-enforcer-plugin",
    tag("executions", tag("execution", tag("configuration", tags(options), tag("rules", tag(rule, tags(values)))))),
  );
const aggregator = (properties, module) =>
  pom(properties, tags({ artifactId: "top", packaging: "pom", modules: tags({ module }) }));
const lombok = (version) => tag("dependencies", tag("dependency", tags({ artifactId: "lombok", version })));
const profile = (activation, properties) =>
  tag("profiles", tag("profile", tag("activation", activation), tag("properties", tags(properties))));
const wrapper = (version) => ({
  mvnw: { text: "#!/bin/sh\n. .mvn/wrapper/maven-wrapper.properties\n", executable: true },
  ".mvn/wrapper/maven-wrapper.properties": `distributionUrl=https://example.test/apache-maven-${version}-bin.zip\n`,
});
const toolchain = pom(
  { "maven.compiler.release": 21 },
  plugin("maven-toolchains-plugin", tag("configuration", tag("toolchains", tag("jdk", tags({ version: 21 }))))),
);
const compiledIn = (id, options) =>
  plugin("maven-compiler-plugin", tag("executions", tag("execution", tags({ id, configuration: tags(options) }))));
const preview = { compilerArgs: tags({ arg: "--enable-preview" }) };

export const mavenScenarios = over(mavenProject, [
  {
    name: "properties chain",
    files: { "pom.xml": pom({ a: 21, b: "${a}", "maven.compiler.release": "${b}" }) },
    raises: tooOld,
    declares: ["java 21 pom.xml"],
  },
  {
    name: "properties in a circle bind nothing",
    files: { "pom.xml": pom({ a: "${a}${a}", "maven.compiler.release": "${a}" }) },
  },
  {
    name: "a level that javac has dropped",
    files: { ...activeJdk("21.0.2"), "pom.xml": pom({ "maven.compiler.source": "1.7" }) },
    raises: tooOld,
    mentions: ["dropped after 19"],
  },
  {
    name: "the plugin's configuration wins over the property",
    files: {
      "pom.xml": pom(
        { "maven.compiler.release": 21 },
        plugin("maven-compiler-plugin", tag("configuration", tags({ release: 11 }))),
      ),
    },
  },
  {
    name: "--release on Java 8",
    files: {
      ...activeJdk("1.8.0_392"),
      "pom.xml": pom({ "maven.compiler.release": 8 }, plugin("maven-compiler-plugin", tags({ version: "3.11.0" }))),
    },
    raises: tooOld,
  },
  {
    name: "an old Maven's default level",
    tools: { mvn: "Apache Maven 3.6.3" },
    files: { "pom.xml": pom() },
    raises: tooOld,
  },
  {
    name: "java.version alone is inert",
    files: { "pom.xml": pom({ "java.version": 21 }) },
    declares: ["java 21 pom.xml"],
  },
  {
    name: "Spring Boot's parent reads java.version",
    files: { "pom.xml": pom({ "java.version": 21 }, parent("spring-boot-starter-parent", "3.2.0")) },
    raises: tooOld,
  },
  {
    name: "Spring Boot's release wins over source and target",
    files: { "pom.xml": pom({ "maven.compiler.source": 21 }, parent("spring-boot-starter-parent", "3.2.0")) },
  },
  {
    name: "an old Maven's plugin knows no release",
    files: wrapper("3.8.7"),
    raises: tooOld,
    mentions: ["Java 5"],
  },
  {
    name: "a distribution's old Maven may bring a newer plugin",
    tools: { mvn: "Apache Maven 3.8.7" },
    raises: ["INFO java/version-mismatch"],
  },
  {
    name: "a release that is too high fails with any plugin",
    tools: { mvn: "Apache Maven 3.8.7" },
    files: { "pom.xml": pom({ "maven.compiler.release": 21 }) },
    raises: tooOld,
  },
  {
    name: "Maven 3.9.6 hands --release to a Java 8",
    files: { ...activeJdk("1.8.0_392"), "pom.xml": pom({ "maven.compiler.release": 8 }) },
    raises: tooOld,
  },
  {
    name: "Maven 3.9.7 does not",
    tools: { mvn: "Apache Maven 3.9.7" },
    files: { ...activeJdk("1.8.0_392"), "pom.xml": pom({ "maven.compiler.release": 8 }) },
  },
  {
    name: "settings.xml may set the level",
    tools: { mvn: "Apache Maven 3.8.7" },
    files: {
      "~/.m2/settings.xml": tag("settings", profile(tags({ activeByDefault: true }), { "maven.compiler.source": 17 })),
    },
  },
  {
    name: "a release spelled the old way",
    files: { "pom.xml": pom({ "maven.compiler.release": "1.8" }) },
    raises: tooOld,
    mentions: ["as 8"],
  },
  {
    name: "Spring Boot 3 needs 17",
    files: { ...activeJdk("11.0.2"), "pom.xml": pom({}, parent("spring-boot-starter-parent", "3.2.0")) },
    raises: tooOld,
  },
  {
    name: "a module's level comes through its parent, from any folder",
    files: {
      "pom.xml": aggregator({ level: 21 }, "core"),
      "core/pom.xml": pom({ "maven.compiler.release": "${level}" }, parent("top")),
    },
    cwd: "core",
    raises: tooOld,
    mentions: ["core/pom.xml"],
  },
  {
    name: "a module overrides its parent's level",
    files: {
      "pom.xml": aggregator({ "maven.compiler.release": 21 }, "core"),
      "core/pom.xml": pom({ "maven.compiler.release": 17 }, parent("top")),
    },
  },
  {
    name: "a module that is gone",
    files: { "pom.xml": aggregator({}, "core") },
    raises: ["BLOCKED jvm/module-missing"],
  },
  { name: "a module that links back to its parent", files: { "pom.xml": aggregator({}, "core"), core: { link: "." } } },
  {
    name: "a profile sets no floor",
    files: { "pom.xml": pom({}, profile(tags({ jdk: "[21,)" }), { "maven.compiler.release": 21 })) },
  },
  ...[
    ["a further execution in a profile leaves the floor", compiledIn("for-21", { release: 21 }), tooOld],
    [
      "so does another plugin's source",
      plugin("maven-javadoc-plugin", tags({ configuration: tags({ source: 8 }) })),
      tooOld,
    ],
    ["the main execution in a profile may lower it", compiledIn("default-compile", { release: 17 }), []],
  ].map(([name, build, raises]) => ({
    name,
    files: {
      "pom.xml": pom(
        { "maven.compiler.release": 21 },
        tag("profiles", tag("profile", tag("activation", tags({ jdk: "[11,)" })), build)),
      ),
    },
    raises,
  })),
  {
    name: "a profile may lift a ceiling",
    files: {
      "pom.xml": pom(
        { "maven.compiler.source": "1.6" },
        profile(tags({ jdk: "[12,)" }), { "maven.compiler.source": 8 }),
      ),
    },
  },
  {
    name: "an enforced range",
    files: { "pom.xml": pom({}, enforcer("requireJavaVersion", { version: "[11,17]" })) },
    raises: tooOld,
  },
  {
    name: "an enforcer rule that only warns",
    files: { "pom.xml": pom({}, enforcer("requireJavaVersion", { version: 21, level: "WARN" })) },
    raises: ["WARN java/version-mismatch"],
  },
  {
    name: "a skipped enforcer",
    files: { "pom.xml": pom({}, enforcer("requireJavaVersion", { version: 21 }, { skip: true })) },
  },
  {
    name: "the enforcer sees the wrapper's Maven, not the one on PATH",
    files: {
      ...wrapper("3.8.1"),
      "pom.xml": pom({ "maven.compiler.source": 17 }, enforcer("requireMavenVersion", { version: "3.9" })),
    },
    raises: ["BLOCKED tool/version-mismatch"],
    mentions: ["3.8.1", "mvnw"],
  },
  {
    name: "prerequisites only warn",
    files: { "pom.xml": pom({}, tag("prerequisites", tags({ maven: "3.9.9" }))) },
    raises: ["WARN tool/version-mismatch"],
  },
  { name: "a wrapper needs no Maven, and no jar", tools: { mvn: null }, files: wrapper("3.9.9") },
  { name: "no wrapper and no Maven", tools: { mvn: null }, raises: ["BLOCKED tool/missing"] },
  {
    name: "a wrapper without its properties, beside a Maven",
    files: { mvnw: wrapper("3.9.9").mvnw },
    raises: ["WARN jvm/wrapper-incomplete"],
    fix: "mvn wrapper:wrapper",
  },
  {
    name: "Maven 4 needs 17",
    files: { ...activeJdk("11.0.2"), ...wrapper("4.0.0-rc-4"), "pom.xml": pom() },
    raises: tooOld,
  },
  {
    name: "an old Lombok on a new JDK",
    files: { ...activeJdk("21"), "pom.xml": pom({}, lombok("1.18.24")) },
    raises: tooOld,
  },
  ...[
    ["2.7.5", {}, tooOld],
    ["2.7.18", {}, []],
    ["3.1.3", {}, tooOld],
    ["3.1.3", { "lombok.version": "1.18.30" }, []],
  ].map(([version, properties, raises]) => ({
    name: `the Lombok of Spring Boot ${version} with ${JSON.stringify(properties)}, on 21`,
    files: {
      ...activeJdk("21"),
      "pom.xml": pom(
        properties,
        tag("parent", tags({ groupId: "org.springframework.boot", artifactId: "spring-boot-starter-parent", version })),
        tag("dependencies", tag("dependency", tags({ artifactId: "lombok" }))),
      ),
    },
    raises,
  })),
  { name: "the same Lombok on 17", files: { "pom.xml": pom({}, lombok("1.18.24")) } },
  {
    name: "a toolchain that is not registered",
    files: { "pom.xml": toolchain },
    raises: ["BLOCKED java/toolchain-missing"],
  },
  {
    name: "a registered toolchain compiles in place of the running JDK",
    files: {
      "pom.xml": toolchain,
      "~/.m2/toolchains.xml": tag(
        "toolchains",
        tag("toolchain", tags({ type: "jdk", provides: tags({ version: 21 }) })),
      ),
    },
  },
  {
    name: "damaged settings, which are never quoted",
    files: { "~/.m2/settings.xml": "<settings>\n<password>tiger&lily</password></settings>" },
    raises: ["BLOCKED maven/settings-damaged"],
    mentions: ["line 2"],
    never: ["tiger"],
  },
  {
    name: "settings that the project replaces",
    files: { "~/.m2/settings.xml": "<a>", ".mvn/maven.config": "-s ci.xml" },
  },
  { name: "a damaged POM", files: { "pom.xml": "<project>" }, raises: ["BLOCKED project/unreadable"] },
  {
    name: "the main execution's release wins",
    files: { "pom.xml": pom({ "maven.compiler.release": 17 }, compiledIn("default-compile", { release: 21 })) },
    raises: tooOld,
  },
  {
    name: "another execution's release binds nothing",
    files: { "pom.xml": pom({ "maven.compiler.release": 17 }, compiledIn("extras", { release: 21 })) },
  },
  {
    name: "preview features of an earlier Java",
    files: { "pom.xml": pom({}, compiledIn("default-compile", { release: 14, ...preview })) },
    raises: tooOld,
    mentions: ["preview"],
  },
  {
    name: "preview features of this Java",
    files: { "pom.xml": pom({}, compiledIn("default-compile", { release: 17, ...preview })) },
  },
  ...[
    ["3.4.1", tooOld],
    ["3.4.5", []],
    ["3.3.11", []],
  ].map(([version, raises]) => ({
    name: `the Lombok of Spring Boot ${version} on 25`,
    files: {
      ...activeJdk("25"),
      "pom.xml": pom(
        {},
        tag("parent", tags({ artifactId: "spring-boot-starter-parent", version })),
        tag("dependencies", tag("dependency", tags({ artifactId: "lombok" }))),
      ),
    },
    raises,
  })),
  {
    name: "Lombok 1.18.46 on 27",
    files: { ...activeJdk("27"), "pom.xml": pom({}, lombok("1.18.46")) },
    raises: tooOld,
  },
  ...[
    ["only on the class path", "23", {}, "import lombok.Data;", tooOld],
    ["only on the class path", "22", {}, "import lombok.Data;", []],
    ["with processing turned on", "23", { "maven.compiler.proc": "full" }, "import lombok.Data;", []],
    ["that no source uses", "23", {}, "class Order {}", []],
  ].map(([how, release, properties, source, raises]) => ({
    name: `a Lombok ${how}, on ${release}`,
    files: {
      ...activeJdk(release),
      "pom.xml": pom(properties, lombok("1.18.42")),
      "src/main/java/shop/Order.java": source,
    },
    raises,
  })),
  ...[
    ["feed", {}, ["WARN jvm/credentials-missing"]],
    ["feed", { FEED_KEY: "plum-42" }, []],
    ["another", {}, []],
  ].map(([id, env, raises]) => ({
    name: `the password of the server ${id} with ${JSON.stringify(env)}`,
    env,
    files: {
      "pom.xml": pom({}, tag("repositories", tag("repository", tags({ id: "feed" })))),
      "~/.m2/settings.xml": tag("settings", tag("servers", tag("server", tags({ id, password: `\${env.FEED_KEY}` })))),
    },
    raises,
  })),
]);
