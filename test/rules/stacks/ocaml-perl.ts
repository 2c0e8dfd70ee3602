import assert from "node:assert/strict";
import { COMPILERS, DEBIAN, MISMATCH, PENDING, PROGRAM, plans, UNMET } from "./support.ts";

const OCAML = { ocaml: "The OCaml toplevel, version 4.14.1", dune: "3.14.0" };
const dune = (version, depends = "") => ({
  "dune-project": `(lang dune ${version})\n`,
  "a.opam": `depends: [\n${depends}\n]\n`,
});
const LWT = dune("3.0", '  "dune" {>= "3.0"}\n  "lwt" {>= "5.6"}\n  "alcotest" {with-test}');

export const ocaml = [
  {
    name: "a dune-project without OCaml",
    files: { "dune-project": "(lang dune 3.0)\n" },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing"],
  },
  { name: "dune is too old", tools: OCAML, files: dune("3.16"), raises: [MISMATCH], mentions: ["dune is 3.14.0"] },
  { name: "OCaml is too old", tools: OCAML, files: dune("3.0", '"ocaml" {>= "5.1" & build}'), raises: [UNMET] },
  {
    name: "each package of the project has its own bound on OCaml",
    tools: OCAML,
    files: { ...dune("3.0", '"ocaml" {>= "4.08"}'), "b.opam": 'depends: [\n"ocaml" {>= "5.1"}\n]\n' },
    raises: [UNMET],
    mentions: ["b.opam"],
  },
  {
    name: "a missing OCaml is named with the strictest of them, and with the file that has it",
    tools: { dune: OCAML.dune },
    files: { ...dune("3.0", '"ocaml" {>= "4.08"}'), "b.opam": 'depends: [\n"ocaml" {>= "5.1"}\n]\n' },
    raises: ["BLOCKED tool/missing"],
    mentions: ["b.opam asks for"],
    also: ({ findings }) => assert.equal(findings[0].evidence.find(({ path }) => path).path, "b.opam"),
  },
  { name: "both fit", tools: OCAML, files: dune("3.0", '"ocaml" {>= "4.08.0" & < "5.0~"}') },
  {
    name: "the plan brings opam for the dependencies",
    tools: OCAML,
    files: { ...DEBIAN, ...LWT },
    raises: [PENDING],
    mentions: ["yet: lwt."],
    also: plans(
      "sudo apt-get update && sudo apt-get install -y opam",
      'opam init -y -n && opam install . --deps-only -y && eval "$(opam env)"',
    ),
  },
  {
    name: "the switch has them",
    tools: OCAML,
    env: { OPAM_SWITCH_PREFIX: "~/.opam/default" },
    files: { ...LWT, "~/.opam/default/lib/lwt/": "" },
  },
  {
    name: "opam's switch is not on PATH",
    tools: { opam: "" },
    files: {
      ...dune("3.0"),
      "~/.opam/default/bin/ocaml": PROGRAM,
      "~/.opam/default/bin/dune": PROGRAM,
      "~/.opam/default/.opam-switch/packages/ocaml.5.2.1/": "",
      "~/.opam/default/.opam-switch/packages/dune.3.17.2/": "",
    },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing"],
    also: plans('eval "$(opam env --switch=default --set-switch)"'),
  },
];

const PERL = { ...COMPILERS, perl: "This is perl 5, version 36, subversion 0 (v5.36.0) built for x86_64-linux" };
const CPANFILE = {
  cpanfile: "requires 'perl', '5.010001';\nrequires 'Try::Tiny';\non test => sub {\n  requires 'Test::Deep';\n};\n",
};

export const perl = [
  {
    name: "Perl is too old",
    tools: PERL,
    files: { cpanfile: "requires 'perl', '5.038';\n" },
    raises: [MISMATCH],
    declares: ["perl 5.038 cpanfile"],
  },
  {
    name: "a decimal version is no dotted one",
    tools: PERL,
    files: { "Makefile.PL": "use 5.008001;\nWriteMakefile(MIN_PERL_VERSION => '5.012000');\n" },
  },
  {
    name: "a module is missing",
    tools: PERL,
    files: { ...DEBIAN, ...CPANFILE },
    raises: [PENDING],
    mentions: ["yet: Try::Tiny."],
    also: plans("sudo apt-get update && sudo apt-get install -y cpanminus", "cpanm --notest --installdeps ."),
  },
  { name: "the system has it", tools: PERL, files: { ...CPANFILE, "/usr/share/perl5/Try/Tiny.pm": "" } },
  {
    name: "Carton has it",
    tools: PERL,
    files: { ...CPANFILE, "cpanfile.snapshot": "", "local/lib/perl5/x86_64-linux/Try/Tiny.pm": "" },
  },
  {
    name: "a module compiles against a library",
    tools: PERL,
    files: { "Makefile.PL": "WriteMakefile(PREREQ_PM => { 'XML::Twig' => 0 });\n" },
    raises: ["BLOCKED system/library-missing", PENDING],
    mentions: ["expat", "XML::Twig in Makefile.PL brings XML::Parser"],
  },
];
