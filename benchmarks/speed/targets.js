// The table of the measures whose targets need no peer.
import { shown, Table, verdict } from "./report.js";

export const table = new Table({ Measure: 70, ours: 30, Target: 16, Verdict: 7 });

export const under = (name, value, limit, unit) =>
    table.row(name, shown(value, unit), `under ${limit} ${unit}`, verdict(value < limit));

export function atMostTimes(factor, name, [small, large], unit = "ms") {
    const figures = `${shown(small, unit)} to ${shown(large, unit)}: ${(large / small).toFixed(1)}x`;
    table.row(name, figures, `at most ${factor}x`, verdict(large <= factor * small));
}
