import { json } from "../../support/memory-host.ts";
import { over, planIs } from "../../support/scenarios.ts";
import { manifest, project, raising } from "../node/worlds.ts";

const CACHE = "~/.cache/ms-playwright";
const playwright = {
  ...project({
    "@playwright/test": { version: "1.50.0", dependencies: { "playwright-core": "1" } },
    "playwright-core": "1.50.0",
  }),
  "node_modules/playwright-core/browsers.json": json({
    browsers: [
      { name: "chromium", revision: "1155" },
      { name: "firefox", revision: "1471" },
    ],
  }),
};
const chromium = { [`${CACHE}/chromium-1155/`]: "" };
const schema = (more = "") => ({
  "prisma/schema.prisma": `generator client {\n  provider = "prisma-client-js"\n${more}}\n`,
});
const prisma = (version, installed?, fields?) => ({
  ...project({ "@prisma/client": version }, installed, fields),
  ...schema(),
});
const puppeteer = {
  ...project({ puppeteer: "24.1.0", "puppeteer-core": "24.1.0" }),
  "node_modules/puppeteer-core/lib/cjs/puppeteer/revisions.js": "{ chrome: '132.0.1.2' }",
};
const repository = { ".git/HEAD": "ref: refs/heads/main\n", ".git/hooks/pre-commit.sample": "#!/bin/sh\n" };
const husky = { ...repository, ...project({ husky: "9.1.0" }), ".husky/pre-commit": "npm test\n" };
const lefthook = { ...repository, ...project({ lefthook: "1.10.0" }), "lefthook.yml": "" };
const simple = {
  ...repository,
  ...project({ "simple-git-hooks": "2.11.0" }, undefined, { "simple-git-hooks": { "pre-push": "x" } }),
};

/** The browsers' libraries, which matter only on Linux. */
const browserLibraries = Object.fromEntries(
  [
    "nss3.so",
    "atk-1.0.so.0",
    "atk-bridge-2.0.so.0",
    "Xcomposite.so.1",
    "Xdamage.so.1",
    "Xrandr.so.2",
    "gbm.so.1",
    "xkbcommon.so.0",
    "asound.so.2",
    "gtk-3.so.0",
    "X11-xcb.so.1",
    "cups.so.2",
    "pango-1.0.so.0",
    "cairo.so.2",
  ].map((name) => [`/usr/lib/lib${name}`, ""]),
);

export const afterInstallScenarios = over({ tools: { node: "v22.12.0", npm: "10.9.0" }, files: browserLibraries }, [
  { name: "Playwright's browser is there", files: { ...playwright, ...chromium } },
  {
    name: "Playwright has only another release's browser",
    files: { ...playwright, [`${CACHE}/chromium-1100/`]: "" },
    ...raising("WARN deps/download-missing", "Chromium 1155", "npx --no-install playwright install chromium"),
  },
  {
    name: "Playwright's settings name Firefox too",
    files: {
      ...playwright,
      ...chromium,
      "playwright.config.ts": "[devices['Desktop Chrome'], devices['Desktop Firefox']]",
    },
    ...raising("WARN deps/download-missing", "Firefox 1471", "npx --no-install playwright install firefox"),
  },
  {
    name: "Playwright's settings name Firefox in a comment",
    files: { ...playwright, ...chromium, "playwright.config.ts": "  // devices['Desktop Firefox']\n" },
  },
  {
    name: "Playwright's settings use the system's Chrome",
    files: { ...playwright, "playwright.config.js": "({ channel: 'chrome' })" },
  },
  {
    name: "a variable moves the cache",
    files: { ...playwright, "/opt/pw/chromium_headless_shell-1155/": "" },
    env: { PLAYWRIGHT_BROWSERS_PATH: "/opt/pw" },
  },
  {
    name: "macOS has its own folder for the cache",
    os: "darwin",
    files: { ...playwright, "~/Library/Caches/ms-playwright/chromium-1155/": "" },
  },
  {
    name: "on a fresh clone the download follows the install",
    files: manifest({ devDependencies: { "@playwright/test": "1" } }),
    raises: ["INFO deps/not-installed", "INFO deps/download-missing"],
    also: planIs("npm install", "npx --no-install playwright install chromium"),
  },
  {
    name: "Cypress downloads its own app",
    files: manifest({ devDependencies: { cypress: "14" } }),
    raises: ["INFO deps/not-installed"],
  },
  {
    name: "Cypress's app is of another release",
    files: { ...project({ cypress: "14.1.0" }), "~/.cache/Cypress/13.0.0/Cypress/": "" },
    ...raising("WARN deps/download-missing", "14.1.0", "npx --no-install cypress install"),
  },
  {
    name: "Cypress's app is of the right release",
    files: { ...project({ cypress: "14.1.0" }), "~/.cache/Cypress/14.1.0/Cypress/": "" },
  },
  { name: "Puppeteer has no Chrome", files: puppeteer, ...raising("WARN deps/download-missing", "132.0.1.2") },
  { name: "Puppeteer has its Chrome", files: { ...puppeteer, "~/.cache/puppeteer/chrome/linux-132.0.1.2/": "" } },
  {
    name: "Puppeteer is given another browser",
    files: puppeteer,
    env: { PUPPETEER_EXECUTABLE_PATH: "/usr/bin/chromium" },
  },

  {
    name: "a Prisma client that is only the stub",
    files: { ...prisma("6.1.0"), "node_modules/.prisma/client/index.js": "" },
    ...raising("WARN deps/not-generated", "Prisma", "npx --no-install prisma generate"),
  },
  { name: "a generated Prisma client", files: { ...prisma("6.1.0"), "node_modules/.prisma/client/schema.prisma": "" } },
  {
    name: "a Prisma client in the folder that the schema names",
    files: { ...prisma("7.0.0"), ...schema('  output = "../src/db"\n'), "src/db/client.ts": "" },
  },
  {
    name: "the folder that the schema names is not there",
    files: { ...prisma("7.0.0"), ...schema('  output = "../src/db"\n') },
    ...raising("WARN deps/not-generated", "src/db"),
  },
  {
    name: "the build generates the Prisma client",
    files: prisma("7.0.0", undefined, { scripts: { build: "prisma generate && tsc" } }),
    raises: ["INFO deps/not-generated"],
  },
  { name: "Prisma 6 generates at install", files: prisma("6.1.0", null), raises: ["INFO deps/not-installed"] },
  {
    name: "Prisma 7 does not generate at install",
    files: prisma("7.0.0", null),
    raises: ["INFO deps/not-installed", "INFO deps/not-generated"],
  },

  {
    name: "husky was never run",
    files: husky,
    ...raising("INFO deps/hooks-not-installed", "husky", "npx --no-install husky"),
  },
  {
    name: "husky was run",
    files: {
      ...husky,
      ".git/config": "[core]\nhooksPath = .husky/_\n",
      ".husky/_/pre-commit": '. "$(dirname "$0")/h"',
    },
  },
  { name: "CI needs no hooks", files: husky, env: { CI: "true" } },
  { name: "an archive needs no hooks", files: { ...project({ husky: "9.1.0" }), ".husky/pre-commit": "" } },
  {
    name: "another program's hook is not lefthook's",
    files: { ...lefthook, ".git/hooks/pre-push": "git lfs pre-push" },
    ...raising("INFO deps/hooks-not-installed", "lefthook", "npx --no-install lefthook install"),
  },
  { name: "lefthook was run", files: { ...lefthook, ".git/hooks/pre-commit": "call_lefthook run" } },
  {
    name: "git's samples are no hooks",
    files: simple,
    ...raising("INFO deps/hooks-not-installed", "simple-git-hooks"),
  },
  { name: "simple-git-hooks was run", files: { ...simple, ".git/hooks/pre-push": "x" } },
]);
