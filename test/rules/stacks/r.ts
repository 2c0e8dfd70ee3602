import { json } from "../../support/memory-host.ts";
import { COMPILERS, DEBIAN, MISMATCH, PENDING, UNMET } from "./support.ts";

const tools = { ...COMPILERS, R: "R version 4.2.2 (2022-10-31)" };
const description = (imports, floor = "4.0") => ({
  DESCRIPTION: `Package: a\nDepends: R (>= ${floor})\nImports:\n    stats,\n    ${imports}\nSuggests: sf\n`,
});
const renv = (version, Packages, more) => ({
  "renv.lock": json({ R: { Version: version, ...more }, Packages }),
  "renv/activate.R": "",
});
const XML2 = { xml2: { Version: "1.3.6" } };
const LIBRARY = "BLOCKED system/library-missing";

export const r = [
  {
    name: "the package's own SystemRequirements",
    tools,
    files: { DESCRIPTION: "Package: a\nSystemRequirements: C++17,\n  GDAL (>= 2.0.1)\n", "src/a.cpp": "1" },
    raises: ["WARN system/library-missing"],
    mentions: ["gdal"],
  },
  {
    name: "R is too old",
    tools,
    files: description("utils", "4.3.0"),
    raises: [MISMATCH],
    declares: ["r >= 4.3.0 DESCRIPTION"],
  },
  { name: "R's own packages need no install", tools, files: description("utils") },
  {
    name: "an import compiles against a library",
    tools,
    files: { ...DEBIAN, ...description("curl (>= 5.0)") },
    raises: [LIBRARY, PENDING],
    fix: "sudo apt-get update && sudo apt-get install -y libcurl4-openssl-dev",
  },
  ...[
    ["1.1.8", ["BLOCKED tool/missing"]],
    ["1.1.7", []],
  ].map(([Version, more]) => ({
    name: `s2 builds Abseil with CMake from 1.1.8 on: ${Version}`,
    tools,
    files: renv("4.2.2", { s2: { Version } }),
    raises: [LIBRARY, PENDING, ...more],
  })),
  {
    name: "so do the packages that it brings",
    tools,
    files: description("httr"),
    raises: [LIBRARY, LIBRARY, PENDING],
    mentions: ["httr in DESCRIPTION brings"],
  },
  {
    name: "a package that is installed needs no headers",
    tools,
    files: {
      ...description("httr, curl"),
      "/usr/lib/R/site-library/httr/": "",
      "~/R/x86_64-pc-linux-gnu-library/4.2/curl/": "",
    },
  },
  { name: "CRAN has binaries for macOS", os: "darwin", tools, files: description("curl"), raises: [PENDING] },
  {
    name: "a locked package compiles against a library",
    tools,
    files: renv("4.2.1", XML2),
    raises: [LIBRARY, PENDING],
    mentions: ["xml2 1.3.6 in renv.lock"],
  },
  {
    name: "a repository of binaries",
    tools,
    files: renv("4.2.1", XML2, { Repositories: [{ URL: "https://packagemanager.example/cran" }] }),
    raises: ["INFO system/library-missing", PENDING],
  },
  {
    name: "an old release bundles its library",
    tools,
    files: renv("4.2.1", { fs: { Version: "1.6.4" } }),
    raises: [PENDING],
    fix: 'Rscript -e "renv::restore(prompt=FALSE)"',
  },
  {
    name: "renv has restored it",
    tools,
    files: { ...renv("4.2.1", XML2), "renv/library/R-4.2/x86_64-pc-linux-gnu/xml2/": "" },
  },
  { name: "the lockfile is for another R", tools, files: renv("4.4.1", {}), raises: [UNMET] },
  {
    name: "SystemRequirements names ImageMagick's C++ library",
    tools,
    files: { DESCRIPTION: "Package: app\nSystemRequirements: Magick++\n", "src/a.h": "" },
    raises: ["WARN system/library-missing"],
    mentions: ["magick++"],
  },
  {
    name: "the package's own Fortran",
    tools,
    files: { ...description("utils"), "src/a.f90": "end" },
    raises: ["BLOCKED native/compiler-missing"],
  },
];
