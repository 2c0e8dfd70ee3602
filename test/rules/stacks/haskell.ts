import assert from "node:assert/strict";
import { COMPILERS, DEBIAN, MISMATCH, PENDING, plans } from "./support.ts";

const NO_GMP = "WARN system/library-missing";
const says = (version) => `The Glorious Glasgow Haskell Compilation System, version ${version}`;
const ghc = (version) => ({ ...COMPILERS, ghc: says(version), cabal: "cabal-install version 3.10.3.0" });
const cabal = (depends, more = "") => ({
  "a.cabal": `cabal-version: 2.4\nname: a\n\nlibrary\n${more}  build-depends: ${depends}\n  main-is: A.hs\n`,
});

export const haskell = [
  {
    name: "GHC's base is too old",
    tools: ghc("9.0.2"),
    files: cabal("base >=4.18 && <5"),
    raises: [MISMATCH],
    mentions: ["9.0.2", "base >=4.18 && <5", "ghc >=9.6"],
  },
  {
    name: "GHC's base is too new",
    tools: ghc("9.10.1"),
    files: cabal("text,\n    base ^>=4.18.2.0"),
    raises: [MISMATCH],
    mentions: [">=9.6.4 <9.8"],
  },
  {
    name: "a range that goes on in the next line",
    tools: ghc("9.10.1"),
    files: cabal("base ^>=4.18\n    || ^>=4.20, text"),
  },
  {
    name: "a bound behind a condition or in a comment",
    tools: ghc("9.0.2"),
    files: cabal("base <5", "  -- build-depends: base >9\n  if flag(new)\n    build-depends: base >=4.20\n"),
  },
  {
    name: "allow-newer lifts the bound",
    tools: ghc("9.10.1"),
    files: { ...cabal("base <4.19"), "cabal.project": "allow-newer: base\n" },
  },
  ...["all", "*:*", "a:*", "text,\n  *:base"].map((packages) => ({
    name: `so does allow-newer: ${packages.replace(/\s+/g, " ")}, also under a condition`,
    tools: ghc("9.10.1"),
    files: { ...cabal("base <4.19"), "cabal.project": `if impl(ghc >=9.10)\n  allow-newer: ${packages}\n` },
  })),
  {
    name: "allow-newer for other packages leaves the bound on base",
    tools: ghc("9.0.2"),
    files: { ...cabal("base >=4.18"), "cabal.project": "allow-newer:\n  base-compat,\n  *:text\ntests: True\n" },
    raises: [MISMATCH],
  },
  {
    name: "a GHC from its makers gets no cabal from the distribution",
    tools: COMPILERS,
    files: { ...DEBIAN, ...cabal("base >=4.18") },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing", NO_GMP],
    also: ({ plan }) => assert.doesNotMatch(JSON.stringify(plan), /cabal-install/),
  },
  {
    name: "cabal cannot read the file",
    tools: ghc("9.6.6"),
    files: { "a.cabal": "cabal-version: 3.14\n" },
    raises: [MISMATCH],
    mentions: ["cabal is 3.10.3.0"],
  },
  {
    name: "the named compiler is not there",
    tools: ghc("9.6.6"),
    files: { ...cabal("base"), "cabal.project": "with-compiler: ghc-9.8.4\n" },
    raises: [MISMATCH],
  },
  {
    name: "it is on PATH",
    tools: { ...ghc("9.6.6"), "ghc-9.8.4": "" },
    files: { ...cabal("base >=4.19"), "cabal.project": "with-compiler: ghc-9.8.4\n" },
  },
  {
    name: "ghcup has one that fits",
    tools: { ...ghc("9.0.2"), ghcup: "" },
    files: { ...cabal("base >=4.18"), "~/.ghcup/ghc/9.6.6/bin/ghc": { prints: says("9.6.6") } },
    raises: [MISMATCH],
    fix: "ghcup set ghc 9.6.6",
  },
  {
    name: "ghcup installs one",
    tools: { ...ghc("9.0.2"), ghcup: "" },
    files: { ...cabal("base ^>=4.19"), "~/.ghcup/": "" },
    raises: [MISMATCH],
    fix: "ghcup install ghc 9.8 --set",
  },
  {
    name: "Stack brings its own GHC",
    tools: { ...ghc("9.0.2"), stack: "" },
    files: { ...cabal("base >=4.18"), "stack.yaml": "snapshot: lts-22.1\n" },
    raises: [PENDING],
    fix: "stack build --only-dependencies",
  },
  {
    name: "only Stack reads package.yaml",
    files: { "stack.yaml": "snapshot: lts-22.1\n", "package.yaml": "name: a\n" },
    raises: ["BLOCKED tool/missing"],
    mentions: ["stack"],
  },
  {
    name: "GHC links against GMP",
    tools: ghc("9.6.6"),
    files: {
      ...cabal("base"),
      "/usr/lib/ghc/package.conf.d/ghc-bignum-1.3.conf": "extra-libraries:      gmp\n",
    },
    raises: ["BLOCKED system/library-missing"],
    mentions: ["gmp"],
  },
  {
    name: "one plan for Haskell on a bare Debian",
    tools: COMPILERS,
    files: { ...DEBIAN, ...cabal("base >=4.14 && <5, warp") },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing", "BLOCKED system/library-missing", NO_GMP, PENDING],
    also: plans(
      "sudo apt-get update && sudo apt-get install -y cabal-install ghc libgmp-dev zlib1g-dev",
      "cabal update && cabal build all --only-dependencies",
    ),
  },
];
