// Times `tune` on made-up answers of ten models to 1,000 tasks: node benchmarks/tune/main.js PROGRAM
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let state = 1;
function random() {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
}

function row(id) {
    const difficulty = random();
    const answers = {};
    for (let model = 0; model < 10; model++) {
        const right = random() > difficulty * (0.2 + 0.06 * model);
        const reasoning = `Step ${id}: the list [1, 2, 3] is sorted, so we add its items and carry on. `.repeat(10);
        const reply = JSON.stringify({ reasoning, answer: `${right ? id : id + Math.ceil(random() * 3)}` }, null, 4);
        answers[`model-${model}`] = { text: `\`\`\`json\n${reply}\n\`\`\``, cost: 0.01 / 1.6 ** model };
    }
    return JSON.stringify({ id, prompt: `What is the value of sum number ${id}?`, expected: `${id}`, answers });
}

const home = mkdtempSync(join(tmpdir(), "tune-"));
try {
    const file = join(home, "recorded.jsonl");
    writeFileSync(file, Array.from({ length: 1000 }, (_, id) => row(id)).join("\n"));
    const times = Array.from({ length: 5 }, () => {
        const start = performance.now();
        execFileSync(process.argv[2], ["tune", file, "--json"], { env: { HOME: home, LANG: "C.UTF-8" } });
        return (performance.now() - start) / 1000;
    }).sort((a, b) => a - b);
    console.log(`${(statSync(file).size / 1e6).toFixed(1)} MB in ${times[2].toFixed(2)} s, the median of 5 runs`);
} finally {
    rmSync(home, { recursive: true });
}
