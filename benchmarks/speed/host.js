// A virtual machine's host may take its cores away for milliseconds, which swamps every 99th percentile.
import { readFileSync } from "node:fs";
import { sum } from "./program.js";
import { note } from "./report.js";

/** The ticks that all cores together have spent in each state. The last state is "stolen". */
const ticks = () => readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1, 9).map(Number);

/** Runs a measure, and notes it if the host got in its way. */
export async function watchingHost(name, measure) {
    const before = ticks();
    await measure();
    const spent = ticks().map((count, state) => count - before[state]);
    const percent = (100 * spent.at(-1)) / sum(spent);
    if (percent >= 1) note(`${name}: the host took ${percent.toFixed(0)}% of the cores' time, so measure it again.`);
}
