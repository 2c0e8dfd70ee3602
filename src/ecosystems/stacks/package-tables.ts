import cpan from "../../../rules/packages/cpan.json" with { type: "json" };
import cran from "../../../rules/packages/cran.json" with { type: "json" };
import hackage from "../../../rules/packages/hackage.json" with { type: "json" };
import hex from "../../../rules/packages/hex.json" with { type: "json" };
import opam from "../../../rules/packages/opam.json" with { type: "json" };
import pub from "../../../rules/packages/pub.json" with { type: "json" };
import type { PackageRow } from "../../needs/package-table.ts";

/** Few of these projects have a lockfile, so a row also names the packages of its table that it `brings`. */
type Row = PackageRow & { readonly brings?: readonly string[] };

export type StackTable = Readonly<Record<string, Row | readonly Row[]>>;

export const PACKAGE_TABLES: Readonly<Record<string, StackTable | undefined>> = { cpan, cran, hackage, hex, opam, pub };
