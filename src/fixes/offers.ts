import releases from "../../rules/installers/releases.json" with { type: "json" };
import { remembered } from "../collections.ts";
import type { Disk } from "../host/disk.ts";
import type { MachineView } from "../machine/view.ts";
import { compareVersions, releaseNumbers } from "../versions/compare.ts";
import { distributionOf } from "./distribution.ts";
import { type Installer, listFiles } from "./installers.ts";
import type { PackageLists } from "./package-lists.ts";

/** What one release of a distribution has of the packages whose version often matters, or that only some releases have. */
interface Release {
  readonly installer: string;
  readonly names: readonly string[];
  readonly packages: Readonly<Record<string, string | undefined>>;
}

const RELEASES: readonly Release[] = releases;
/** A longer list is the release's own archive. It is slow to read, and the table has what matters of it. */
const SHORT_LIST_BYTES = 2 * 1024 * 1024;

/** Held weakly, so that a cached scan does not keep their megabytes. */
const readLists = new WeakMap<Disk, WeakRef<Map<string, PackageLists | undefined>>>();

/** What an installer can give on this machine: from its package lists on disk, and from the table of releases. */
export class Offers {
  readonly installer: Installer;
  readonly #machine: MachineView;
  readonly #release: Release | undefined;

  constructor(installer: Installer, machine: MachineView) {
    this.installer = installer;
    this.#machine = machine;
    const { releaseNames } = distributionOf(machine);
    this.#release = this.#releases().find(({ names }) => names.some((name) => releaseNames.includes(name)));
  }

  /** `null` if it does not have the package, and `undefined` if we cannot tell. */
  versionOf(name: string): string | null | undefined {
    const isInTable =
      this.installer.inSomeReleases?.includes(name) || this.#releases().some(({ packages }) => name in packages);
    if (this.#release && isInTable) {
      const known = [this.#release.packages[name], this.#lists(SHORT_LIST_BYTES)?.versionOf(name)];
      return (
        known
          .filter((version) => version !== undefined)
          .sort(compareVersions)
          .at(-1) ?? null
      );
    }
    // Updates and added sources have short lists, and later versions than the archive.
    const updated = this.#release && this.#lists(SHORT_LIST_BYTES)?.versionOf(name);
    if (updated) return updated;
    const lists = this.#lists(Infinity);
    return lists?.versionOf(name) ?? (lists ? null : undefined);
  }

  /** Whether it has a package that only some releases have. Any other name in our tables is trusted, which reads no list. */
  has(name: string): boolean {
    return !this.installer.inSomeReleases?.includes(name) || typeof this.versionOf(name) === "string";
  }

  /** Whether a source that the user added has a later major version than the release itself. */
  isFromAddedSource(name: string): boolean {
    const own = this.#release?.packages[name];
    return own !== undefined && releaseNumbers(own)[0] !== releaseNumbers(this.versionOf(name) ?? own)[0];
  }

  /** The packages that are known to be there and whose names start so. */
  startingWith(start: string): string[] {
    const lists = this.#lists(this.#release ? SHORT_LIST_BYTES : Infinity);
    const names = new Set([
      ...Object.keys(this.#release?.packages ?? {}),
      ...(lists?.startingWith(start).keys() ?? []),
    ]);
    return [...names].filter((name) => name.startsWith(start));
  }

  #releases(): Release[] {
    return RELEASES.filter(({ installer }) => installer === this.installer.key);
  }

  #lists(maxBytes: number): PackageLists | undefined {
    const { disk } = this.#machine;
    const { lists: format } = this.installer;
    const files = listFiles(this.installer, this.#machine).filter((file) => (disk.stat(file)?.size ?? 0) <= maxBytes);
    if (!format || files.length === 0) return undefined;
    const known = readLists.get(disk)?.deref() ?? new Map<string, PackageLists | undefined>();
    readLists.set(disk, new WeakRef(known));
    return remembered(known, files.join(), () => {
      const reader: typeof import("./package-lists.ts") = require("./package-lists.ts");
      return reader.PackageLists.read(files, format, disk);
    });
  }
}
