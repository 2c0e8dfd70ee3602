import { createGate } from "../../src/privacy/gate.ts";

const IDENTITY = {
  home: "/home/qwinlog",
  users: ["qwinlog"],
  hostname: "tinderbox.office.test",
  projectRoots: ["/home/qwinlog/work/shop"],
  env: {},
  vocabulary: new Set(["node", "npm", "pnpm", "go", "python", "java", "docker", "psql", "cargo"]),
  windows: false,
};

export const WINDOWS = {
  home: "C:\\Users\\Qwin Log",
  users: ["Qwin Log"],
  projectRoots: ["D:\\src\\shop"],
  windows: true,
};

export const gateFor = (overrides = {}) => createGate({ ...IDENTITY, ...overrides });

/** Tokens are put together at run time, so that no scanner mistakes this folder for a leak. */
const filler = (length, alphabet = "Kx4Xw3Kd9") => alphabet.repeat(length).slice(0, length);

export const TOKENS = {
  github: ["ghp", filler(36)].join("_"),
  "fine-grained github": ["github", "pat", filler(22), filler(59)].join("_"),
  gitlab: ["glpat", filler(20)].join("-"),
  npm: ["npm", filler(36)].join("_"),
  pypi: ["pypi", `Ag${filler(60)}`].join("-"),
  aws: ["AK", "IA", filler(16, "Z7Q3X")].join(""),
  google: ["AI", "za", filler(35)].join(""),
  slack: ["xoxb", filler(12, "4172"), filler(24)].join("-"),
  stripe: ["sk", "live", filler(24)].join("_"),
  openai: ["sk", filler(48)].join("-"),
  anthropic: ["sk", "ant", "api03", filler(80)].join("-"),
  jwt: [`ey${"J"}${filler(20)}`, filler(40), filler(43)].join("."),
};
