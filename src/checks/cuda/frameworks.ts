import known from "../../../rules/cuda.json" with { type: "json" };
import type { Install } from "../../ecosystems/python/install.ts";
import { linesMatching } from "../../ecosystems/python/requirements-file.ts";
import { ceilingOf, LATE } from "../../ecosystems/shared/ceiling.ts";
import type { MachineView } from "../../machine/view.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { type Steps, stepAt } from "../../versions/steps.ts";

interface FrameworkRow {
  readonly title: string;
  /** A pattern for a package's name, or `name[extra]`. Its group is the major version of CUDA, where the name tells it. */
  readonly package: string;
  /** The installed file that tells the version of CUDA, and a pattern whose group is that version. */
  readonly file?: string;
  readonly pattern?: string;
  /** From each release on: the CUDA of the build on PyPI. */
  readonly byRelease?: Steps;
  /** It loads nothing from a toolkit. */
  readonly bringsLibraries?: boolean;
  /** It does not fall back on the CPU. */
  readonly needsGpu?: boolean;
}

/** The build of a framework that is installed, or that the next install brings. */
export interface Framework extends Pick<FrameworkRow, "title" | "needsGpu" | "bringsLibraries"> {
  /** `undefined` for a build without CUDA. */
  readonly cuda: string | undefined;
  readonly isInstalled: boolean;
  readonly evidence: Evidence;
}

const ROWS: readonly FrameworkRow[] = known.frameworks;
const LIBRARIES = /^nvidia-cuda-(?:runtime|nvrtc)|\[(?:and-cuda|ctk|cuda\d+(?:-pip)?)\]$/;

export function frameworksOf(install: Install, { disk, system }: MachineView): Framework[] {
  const { installer, requirements, pyproject, pipfile, lock, wanted, installed, direct, sites } = install;
  const withExtras = wanted.flatMap(({ name }) => direct.get(name)?.extras?.map((extra) => `${name}[${extra}]`) ?? []);
  const names = [...wanted.map(({ name }) => name), ...(installed?.keys() ?? []), ...withExtras];
  const hasLibraries = names.some((name) => LIBRARIES.test(name));
  const isFromPyPi =
    system.arch === "x64" &&
    installer !== "conda" &&
    linesMatching(requirements, /^(?:-[fi]|--(?:find-links|(?:extra-)?index-url))|:\/\//).length === 0 &&
    !/pytorch\.org|torch-backend/.test(`${pyproject?.file.text} ${pipfile?.file.text}`);

  return ROWS.flatMap(({ file, pattern, byRelease, ...row }) => {
    const match = names.map((name) => new RegExp(row.package).exec(name)).find(Boolean);
    if (!match) return [];
    const name = match[0].replace(/\[.*/, "");
    const common = {
      ...row,
      bringsLibraries: row.bringsLibraries ?? hasLibraries,
      isInstalled: installed?.has(name) === true,
    };
    for (const path of file && pattern ? sites.map((site) => disk.path.join(site, file)) : []) {
      const stated = new RegExp(pattern ?? "", "m").exec(disk.text(path) ?? "");
      if (stated) return { ...common, cuda: stated[1], evidence: fileEvidence(path, stated[0]) };
    }
    const range = wanted.find((one) => one.name === name)?.ranges.at(-1) ?? "";
    const release = installed?.get(name) ?? range;
    // A local version such as +cu121 stands for 12.1.
    const [local, major, minor] = /\+(?:cu(\d+)(\d)\b|\w)/.exec(release) ?? [];
    const usual = isFromPyPi && !local && !common.isInstalled ? stepAt(byRelease, ceilingOf(range) ?? LATE) : undefined;
    const cuda = match[1] ?? (major ? `${major}.${minor}` : usual);
    const evidence =
      direct.get(name)?.source() ?? fileEvidence(lock?.file.name ?? sites[0] ?? ".", `${name} ${release}`);
    return cuda === undefined ? [] : { ...common, cuda, evidence };
  });
}
