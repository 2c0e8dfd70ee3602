import { leadingStrings, option, parseStatements, stringOption } from "../../formats/ruby-script.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import type { TextFile } from "../../project/text-file.ts";

export interface Gemfile {
  readonly file: TextFile;
  readonly rubies: readonly RubyLine[];
  /** Those that it asks for whatever the machine: none that stands under a condition. */
  readonly gems: readonly Gem[];
  readonly conditionalGems: readonly Gem[];
  /** The folders that its `gemspec` lines load from. */
  readonly gemspecFolders: readonly Stated[];
  /** The files that `ruby file:` names. */
  readonly versionFiles: readonly Stated[];
}

/** Its `spec` is joined by commas, and empty for any version. */
export interface Gem extends Stated {
  readonly name: string;
  readonly groups: readonly string[];
  /** Whether it is only for some platforms, or in an optional group. */
  readonly isOptional: boolean;
  readonly path?: string;
}

/** A `ruby` line. Where it reads the version from a file, the source is that file. */
export interface RubyLine extends Stated {
  readonly range: string;
  readonly isConditional: boolean;
  readonly engine: string | undefined;
}

export interface Gemspec {
  readonly file: TextFile;
  readonly ruby: Stated | undefined;
  readonly bundler: Stated | undefined;
  /** The scripts that configure the gem's own C code. */
  readonly extconfs: readonly TextFile[];
}

/** A call of one of Bundler's methods. Its `spec` holds the arguments. */
interface Call extends Stated {
  readonly openings: readonly string[];
  readonly isConditional: boolean;
}

const PLAIN_BLOCK = /^(?:group|source|git|github|path|platforms?)\b/;
/** `"~> #{File.read(".ruby-version").strip}"`: the operator, the file and the methods that edit its text. */
const FILE_READ =
  /^\(? ?(?:"([~<>= ]*)#\{)?(?:File|IO)\.read\(.{0,60}?["'/](\.ruby-version)["'][^)]{0,40}\){1,2}((?:\.[a-z_]+(?:\([^)]*\))?)*)(?:\}")?\)?$/;
/** `ruby-3.3.0`, `ruby 3.3.0` in .tool-versions, and `ruby = "3.3.0"` in mise.toml. */
const NAMED_VERSION = /^ruby[ \t=-]{0,20}["']?([^\s#"']+)/;

export function readGemfile(folder: Folder, name: string): Gemfile | undefined {
  const [file, statements] = folder.parse(name, parseStatements, { refusedBy: "Bundler" }) ?? [];
  if (!file || !statements) return undefined;
  const calls = (method: string): Call[] =>
    statements
      .filter(({ text }) => text.split(/[ ("']/, 1)[0] === method)
      .map(({ text, line, openings, hasCondition }) => ({
        spec: text.slice(method.length).trim(),
        source: file.evidence(line, text),
        openings,
        isConditional: hasCondition || !openings.every((opening) => PLAIN_BLOCK.test(opening)),
      }));
  const paths = (method: string, key: string, usual?: string): Stated[] =>
    calls(method).flatMap(({ spec: args, source, isConditional }) => {
      const spec = option(args, key) === undefined ? usual : stringOption(args, key);
      return spec === undefined || isConditional ? [] : { spec, source };
    });
  const gems = calls("gem");
  return {
    file,
    rubies: calls("ruby").flatMap((call) => rubyLineOf(call, folder)),
    gems: gems.filter(({ isConditional }) => !isConditional).flatMap(gemOf),
    conditionalGems: gems.filter(({ isConditional }) => isConditional).flatMap(gemOf),
    gemspecFolders: paths("gemspec", "path", "."),
    versionFiles: paths("ruby", "file"),
  };
}

export function loadsOwnGemspec({ gemspecFolders }: Gemfile): boolean {
  // A Gemfile in a subfolder, as Appraisal writes them, reaches up for it.
  return gemspecFolders.some(({ spec }) => /^[./]+$/.test(spec));
}

export function readGemspec(folder: Folder, name: string): Gemspec | undefined {
  const [file, statements] = folder.parse(name, parseStatements) ?? [];
  if (!file || !statements) return undefined;
  const plain = statements.filter(({ hasCondition, openings }) => !hasCondition && openings.length <= 1);
  const stated = (start: RegExp): Stated | undefined => {
    const statement = plain.findLast(({ text }) => start.test(text));
    const spec = statement && leadingStrings(statement.text.replace(start, "")).join(", ");
    return spec ? { spec, source: file.evidence(statement.line, statement.text) } : undefined;
  };
  const extensions = plain.filter(({ text }) => /^\w+\.extensions\b/.test(text));
  const named = extensions.flatMap(({ text }) => text.match(/[\w./*-]{0,200}extconf\.rb/g) ?? []);
  const inExt = (): string[] =>
    folder
      .at("ext")
      .subfolders()
      .map((one) => one.pathOf("extconf.rb"));
  const scripts = named.flatMap((path) => (path.includes("*") ? inExt() : path));
  return {
    file,
    extconfs: scripts.flatMap((script) => folder.text(script, { isHint: true }) ?? []),
    ruby: stated(/^\w+\.required_ruby_version ?= ?(?:Gem::Requirement\.(?:new|create))?/),
    bundler: stated(/^\w+\.add_(?:development_|runtime_)?dependency[ (]{1,2}["']bundler["']/),
  };
}

function rubyLineOf({ spec: args, isConditional, source }: Call, folder: Folder): RubyLine[] {
  const common = { isConditional, engine: stringOption(args, "engine") };
  const [, operator = "", read, methods = ""] = FILE_READ.exec(args) ?? [];
  const name = read ?? stringOption(args, "file");
  const written = leadingStrings(args).join(", ");
  if (name === undefined) return written ? [{ ...common, spec: written, range: written, source }] : [];

  const edits = methods.replace(/\.(?:[lr]?strip|chomp)\b/g, "");
  const file = edits === "" || edits.includes("ruby-") ? folder.text(name) : undefined;
  // The Gemfile may name any file, so only what looks like a version is quoted.
  const [found] = [NAMED_VERSION, /^v?\d[\w.-]*$/].flatMap(
    (shape) => file?.lines().find(({ text }) => shape.test(text)) ?? [],
  );
  if (!file || !found) return [];
  const version = NAMED_VERSION.exec(found.text)?.[1] ?? found.text;
  const spec = /\s/.test(found.text) ? version : found.text;
  // `file:` drops a leading "ruby-". File.read keeps it, unless the Gemfile edits it out.
  const range = operator + (read && edits === "" ? spec : version);
  return [{ ...common, spec, range, source: file.evidence(found.number, spec) }];
}

function gemOf({ spec: args, openings, source }: Call): Gem[] {
  const [name, ...requirements] = leadingStrings(args);
  if (name === undefined) return [];
  const inBlocks = openings.filter((opening) => opening.startsWith("group"));
  const inline = /^(?:%[iw])?[[(][^\])]*|^[^,]*/.exec(option(args, "groups?") ?? "")?.[0] ?? "";
  return [
    {
      name,
      spec: requirements.join(", "),
      // The whole line may hold a repository's address, and that a password.
      source: { ...source, excerpt: ["gem", name, ...requirements].join(" ") },
      groups: [inline, ...inBlocks].flatMap((text) => text.replace(/^group|^%[iw]| do$/g, "").match(/\w+/g) ?? []),
      isOptional: [args, ...openings].some((text) => /(?:^|[ :])(?:platforms?|install_if|optional)\b/.test(text)),
      path: stringOption(args, "path"),
    },
  ];
}
