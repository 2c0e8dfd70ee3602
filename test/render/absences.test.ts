import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { DEBIAN } from "../machine/libraries/worlds.ts";
import { json, overlay } from "../support/memory-host.ts";
import { cli } from "../support/run.ts";

const locked = (name, version) => ({
  "package.json": json({ devDependencies: { [name]: version } }),
  "yarn.lock": `# yarn lockfile v1\n\n"${name}@${version}":\n  version "${version}"\n`,
});

async function reportOn(files) {
  const { stdout } = await cli(overlay(DEBIAN, { files, tools: { node: "v20.11.1", yarn: "1.22.22" } }));
  return { report: stdout, paste: stdout.slice(stdout.indexOf("Paste this")) };
}

describe("things that are missing", () => {
  it("are listed with the locked package that needs them", async () => {
    const { report } = await reportOn(locked("electron", "30.0.0"));
    assert.match(report, /^ +gtk3 +yarn\.lock \(electron 30\.0\.0\)$/m);
  });

  it("fold behind their own reason, and a browser's libraries are installed before it", async () => {
    const { report, paste } = await reportOn({
      ...locked("@playwright/test", "1.50.0"),
      "compose.yaml": "services:\n  web:\n    image: nginx\n",
    });
    assert.match(report, /Playwright's\s+Chromium loads it\.\n +\d+ more like it: atk/);
    assert.match(paste, /apt-get install -y .*libgbm1.*playwright install chromium/s);
    assert.doesNotMatch(paste, /docker/);
  });

  it("include the file that Compose names, though Docker is absent too", async () => {
    const { paste } = await reportOn({
      "package.json": "{}",
      "compose.yaml": "services:\n  web:\n    image: nginx\n    env_file: .env\n",
      ".env.sample": "A=1\n",
    });
    assert.match(paste, /cp \.env\.sample \.env$/m);
  });
});
