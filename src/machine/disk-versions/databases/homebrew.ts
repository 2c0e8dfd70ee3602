import { type Database, released } from "./database.ts";

const KEG = /\/Cellar\/([^/@]+)(?:@[^/]+)?\/([^/_]+)(?:_\d+)?(?=\/)/;

/** The path says it all: `Cellar/FORMULA@LINE/VERSION_REVISION`. */
export const homebrew: Database = {
  source: "homebrew",
  key: "brew",
  owner(_disk, file, names) {
    const keg = file.includes("/Cellar/") ? KEG.exec(file) : null;
    if (!keg?.[1] || !names.includes(keg[1])) return undefined;
    return { version: released(keg[2]), path: file.slice(0, keg.index + keg[0].length) };
  },
  isInOwnFolder: (_disk, file) => file.includes("/Cellar/") || file.includes("/Caskroom/"),
};
