import type { Page } from "../../../render/terminal/page.ts";
import type { Standing } from "./standing.ts";

const MARGIN = 12;
const COLOURS = { sound: "green", doubtful: "red", superseded: "dim" } as const;

export function showClaims(claims: readonly Standing[], page: Page): void {
  for (const { standing, text, confirmatory, run_id, plan, location, doubts } of claims) {
    page.labelled(standing, text.replace(/\s+/g, " "), MARGIN, COLOURS[standing]);
    const facts = [confirmatory ? "confirmatory" : "exploratory", `run ${run_id}`, plan && `plan ${plan}`, location];
    page.paragraph(facts.filter(Boolean).join(", "), MARGIN, "dim");
    for (const { reason } of doubts) page.item(reason, MARGIN);
  }
}
