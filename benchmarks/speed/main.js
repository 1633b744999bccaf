// `make bench`: our gateway and its peers against one mock provider. docs/benchmarks.md gives the method.
import { cpus, release, totalmem } from "node:os";
import { solos } from "./alone.js";
import { watchingHost } from "./host.js";
import { startProvider } from "./load.js";
import { options, refuse } from "./options.js";
import { printSummary } from "./report.js";
import { contests, runContests } from "./side_by_side.js";
import { surrounded } from "./surroundings.js";

const chosen = (measures) => measures.filter(([name]) => options.only.test(name));
const all = [...contests, ...solos, ...surrounded];
if (chosen(all).length === 0) refuse(`ONLY matches none of these:\n${all.map(([name]) => `  ${name}`).join("\n")}`);

const gigabytes = Math.round(totalmem() / 2 ** 30);
console.log(`- Machine: ${cpus().length} cores of ${cpus()[0].model}, ${gigabytes} GB, Linux ${release()}`);
const provider = await startProvider();
if (chosen(contests).length > 0) await runContests(provider, chosen(contests));
for (const [name, measure] of chosen([...solos, ...surrounded]))
    await watchingHost(name, () => measure(provider, name));
await provider.program.stop();
printSummary();
