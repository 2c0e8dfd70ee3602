import type { FileStat, Host } from "../host/host.ts";

export interface WatchedHost {
  readonly host: Host;
  /** Whether anything that was read, listed, or looked for and missed, is different now. */
  hasChanged(): boolean;
}

interface Seen {
  readonly stat: FileStat | undefined;
  /** A folder that was only looked at counts as the same while it is there, whatever comes and goes inside. */
  readonly isListed: boolean;
}

/** A host that remembers every path that it is asked about, at the cost of one `stat` a path to check them all. */
export function watchFiles(host: Host): WatchedHost {
  const { files } = host;
  const seenPaths = new Map<string, Seen>();
  let checklist: [string, Seen][] | undefined;

  /** Before the reading, so that a change in the middle of it is noticed. */
  function notePath(path: string, isListed = false): FileStat | undefined {
    const earlier = seenPaths.get(path);
    if (earlier && (earlier.isListed || !isListed)) return earlier.stat;
    const stat = files.stat(path);
    if (!/^\/(?:proc|sys)\//.test(path)) seenPaths.set(path, { stat, isListed });
    checklist = undefined;
    return stat;
  }
  function watched<Rest extends unknown[], Outcome>(
    look: (path: string, ...rest: Rest) => Outcome,
    isListed = false,
  ): typeof look {
    return (path, ...rest) => {
      notePath(path, isListed);
      return look(path, ...rest);
    };
  }

  return {
    host: {
      ...host,
      files: {
        stat: (path) => notePath(path),
        readLink: watched(files.readLink),
        realPath: watched(files.realPath),
        list: watched(files.list, true),
        listKinds: watched(files.listKinds, true),
        read: watched(files.read),
        permits: watched(files.permits, true),
      },
    },
    hasChanged() {
      checklist ??= withoutImplied(seenPaths, host);
      return checklist.some(([path, seen]) => differs(seen, files.stat(path)));
    },
  };
}

/** Leaves out each path that cannot change without another changing too. */
function withoutImplied(seenPaths: ReadonlyMap<string, Seen>, { path: paths, files }: Host): [string, Seen][] {
  const parentsOfPresent = new Set(
    [...seenPaths].flatMap(([path, { stat }]) => (stat && paths.dirname(path) !== path ? paths.dirname(path) : [])),
  );
  return [...seenPaths].filter(([path, { stat, isListed }]) => {
    if (stat) return stat.kind !== "folder" || isListed || !parentsOfPresent.has(path);
    const parent = paths.dirname(path) === path ? undefined : seenPaths.get(paths.dirname(path));
    // The target of a dangling link can appear with no change to the folder that holds the link.
    return !parent || (parent.stat !== undefined && (!parent.isListed || files.readLink(path) !== undefined));
  });
}

function differs({ stat: then, isListed }: Seen, now: FileStat | undefined): boolean {
  if (!then || !now) return then !== now;
  if (then.identity !== now.identity || then.kind !== now.kind) return true;
  return (then.kind === "file" || isListed) && (then.revision !== now.revision || then.size !== now.size);
}
