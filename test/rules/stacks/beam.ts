import { COMPILERS, DEBIAN, MISMATCH, PENDING, PROGRAM, plans } from "./support.ts";

const otp = (version) => ({
  "/usr/bin/erl": { link: "/usr/lib/erlang/bin/erl" },
  "/usr/lib/erlang/bin/erl": PROGRAM,
  [`/usr/lib/erlang/releases/${parseInt(version, 10)}/OTP_VERSION`]: version,
});
const elixir = (version, erlang = "26.2.5") => ({
  ...otp(erlang),
  "/usr/bin/elixir": { link: "/usr/lib/elixir/bin/elixir" },
  "/usr/lib/elixir/bin/elixir": PROGRAM,
  "/usr/lib/elixir/VERSION": version,
});
const mix = (range, deps = "") => ({ "mix.exs": `# elixir: "~> 9.0"\n[elixir: "${range}", deps: [${deps}]]\n` });
const JASON = mix("~> 1.14", '{:jason, "~> 1.4"}, {:local, path: "../local"}');
const HEX = { "~/.mix/archives/hex-2.1.1/": "" };
const GET = "mix local.rebar --force --if-missing && mix deps.get";
const REBAR = { "rebar.config": '%{minimum_otp_vsn, "99"}.\n{minimum_otp_vsn, "26.1"}.\n' };

export const beam = [
  {
    name: "a locked package that breaks on a later Elixir",
    files: {
      ...elixir("1.17.3"),
      ...mix("~> 1.14"),
      "mix.lock": '%{\n  "ssl_verify_fun": {:hex, :ssl_verify_fun, "1.1.6", "0b"},\n}\n',
    },
    raises: ["WARN tool/version-mismatch"],
    mentions: ["ssl_verify_fun 1.1.6"],
  },
  {
    name: "Elixir is too old",
    files: { ...elixir("1.14.0"), ...mix("~> 1.15") },
    raises: [MISMATCH],
    declares: ["elixir ~> 1.15 mix.exs"],
  },
  { name: "Elixir fits, and needs no Hex without dependencies", files: { ...elixir("1.17.3"), ...mix("~> 1.15") } },
  {
    name: "OTP is too old for this Elixir",
    files: { ...elixir("1.19.0", "25.3"), ...mix("~> 1.15") },
    raises: [MISMATCH],
    mentions: ["Elixir is 1.19.0", ">=26"],
  },
  {
    name: "OTP is too old for the Elixir that is still to be installed",
    files: { ...otp("25.3"), ...mix("~> 1.19") },
    raises: ["BLOCKED tool/missing", MISMATCH],
  },
  { name: "OTP will do for it", files: { ...otp("26.2"), ...mix("~> 1.19") }, raises: ["BLOCKED tool/missing"] },
  {
    name: "Hex is not installed",
    files: { ...elixir("1.17.3"), ...JASON },
    raises: ["WARN system/path-missing", PENDING],
    also: plans("mix local.hex --force", GET),
  },
  { name: "Hex and the dependencies are there", files: { ...elixir("1.17.3"), ...JASON, ...HEX, "deps/jason/": "" } },
  {
    name: "Hex lies in MIX_HOME",
    env: { MIX_HOME: "/mix" },
    files: { ...elixir("1.17.3"), ...JASON, "/mix/archives/hex-2/": "", "deps/jason/": "" },
  },
  {
    name: "an umbrella's apps have the dependencies",
    files: { ...elixir("1.17.3"), ...HEX, "mix.exs": "", "apps/web/mix.exs": JASON["mix.exs"] },
    raises: [PENDING],
    mentions: ["apps/web/mix.exs", "jason"],
  },
  {
    name: "one plan for Elixir on a bare Debian",
    files: { ...DEBIAN, ...JASON },
    raises: ["BLOCKED tool/missing", "BLOCKED tool/missing", "WARN system/path-missing", PENDING],
    also: plans("sudo apt-get update && sudo apt-get install -y elixir erlang", "mix local.hex --force", GET),
  },
  {
    name: "a locked package compiles C",
    tools: { make: COMPILERS.make },
    files: {
      ...elixir("1.17.3"),
      ...mix("~> 1.14"),
      "mix.lock": '%{\n  "bcrypt_elixir": {:hex, :bcrypt_elixir, "3.1.0", "0b"},\n}\n',
    },
    raises: ["BLOCKED native/compiler-missing"],
    mentions: ["bcrypt_elixir 3.1.0"],
  },
  {
    name: "Debian packages Erlang's parser generator apart",
    files: {
      ...DEBIAN,
      ...elixir("1.17.3"),
      ...mix("~> 1.14"),
      "src/a.yrl": "Nonterminals a.",
      "/usr/lib/erlang/lib/kernel-9/": "",
    },
    raises: ["BLOCKED system/path-missing"],
    fix: "sudo apt-get update && sudo apt-get install -y erlang-parsetools",
  },
  {
    name: "OTP is older than rebar.config allows",
    tools: { rebar3: "" },
    files: { ...otp("25.2.3"), ...REBAR },
    raises: [MISMATCH],
    mentions: ["26.1", "25.2.3"],
  },
  {
    name: "rebar3 is missing",
    files: { ...otp("26.2"), ...REBAR },
    raises: ["BLOCKED tool/missing"],
    mentions: ["rebar3"],
  },
  { name: "the project has its own rebar3", files: { ...otp("26.2"), ...REBAR, rebar3: PROGRAM } },
  {
    name: "erlang.mk needs make and no rebar3",
    tools: { make: COMPILERS.make },
    files: { ...otp("26.2"), "erlang.mk": "" },
  },
  {
    name: "rebar.lock's packages are not fetched",
    tools: { rebar3: "" },
    files: { ...otp("26.2"), ...REBAR, "rebar.lock": '[{<<"jsx">>,{pkg,<<"jsx">>,<<"3.1.0">>},0}].' },
    raises: [PENDING],
    fix: "rebar3 get-deps",
  },
];
