// Prints graded tasks as JSON Lines: node scripts/starter-tasks.mjs [SEED [OF_EACH_KIND]].
// With no argument it prints resources/eval/starter.jsonl. tests/starter/check.py checks any such file.
import * as arithmetic from "./starter/arithmetic.mjs";
import * as constraints from "./starter/constraints.mjs";
import { randomFrom } from "./starter/random.mjs";
import * as tracing from "./starter/tracing.mjs";

const [seed = 1, count = 15] = process.argv.slice(2).map(Number);
const random = randomFrom(seed);
const closing = {
    en: 'Work it out, and end with a line that is "Answer:" and the answer alone.',
    zh: "请推算，并在最后一行写“答案：”和答案本身。",
};
const asked = new Set();

for (let number = 1; number <= count; number++) {
    // From 0 to 1, so that weak and strong models both find tasks at their limit.
    const level = ((number - 1) % 5) / 4;
    for (const [kind, make] of Object.entries({ ...tracing, ...arithmetic, ...constraints })) {
        for (const language of ["en", "zh"]) {
            // Each language gets a task of its own, since a translation would count one task twice.
            let task;
            do task = make(random, level);
            while (!task || asked.has(task.en));
            asked.add(task.en);
            const row = {
                id: `${language}-${kind}-${number}`,
                prompt: `${task[language]}\n\n${closing[language]}`,
                grader: typeof task.answer === "string" ? "answer" : "number",
                expected: String(task.answer),
            };
            console.log(JSON.stringify(row));
        }
    }
}
