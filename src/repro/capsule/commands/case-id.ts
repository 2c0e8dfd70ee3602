import { word } from "../../../commands/parameters.ts";

export const CASE_ID = word(
  "case_id",
  "CASE",
  "The case, by the id that starting or listing it gave; or the path of a capsule's ZIP.",
);
