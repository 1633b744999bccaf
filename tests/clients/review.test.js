// fusion-review with the real coding agents: their own edit tools, and their own boilerplate.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { assertHistoryOnlyGrows, callsTo, mentions } from "./checks.js";
import { startScriptedGateway } from "./programs.js";
import { startProvider, workers } from "./provider/provider.js";

const task = "Mend the greeting";
const objection = "OBJECT\nHullo is not how this project spells it.";

/** The critic objects to any edit that writes "Hullo". */
async function play(t, agent, desk, replies) {
    const script = (request) => (request.model === "judge" ? replies.shift() : { text: "A title" });
    const review = (request) => (request.model === "critic" && mentions(request, "Hullo") ? objection : "APPROVE");
    const provider = await startProvider(t, "anthropic", script, review);
    const gateway = await startScriptedGateway(t, provider);
    await desk.connect(gateway);
    desk.file("AGENTS.md", "Greetings are short.\n");
    desk.file("CLAUDE.md", "Greetings are short.\n");
    const output = await desk.ask(task, ["--model", `${agent.name === "opencode" ? "fusion/" : ""}fusion-review`]);
    assert.deepEqual([replies, provider.faults], [[], []]);
    assertHistoryOnlyGrows(callsTo(provider, "judge"));
    for (const worker of workers) assert.equal(callsTo(provider, worker).length, 1);
    return { output, provider };
}

for (const agent of agents) {
    test(`${agent.name}'s sound edit passes its review with no second draft`, async (t) => {
        const desk = newDesk(agent);
        const file = desk.file("greeting.txt", "Helo wrld\n");
        const { output, provider } = await play(t, agent, desk, [
            { calls: [agent.read(file)] },
            { calls: [agent.edit(file, "Helo", "Hello")] },
            { calls: [agent.edit(file, "wrld", "world")] },
            { text: "Mended." },
        ]);
        assert.equal(readFileSync(file, "utf8"), "Hello world\n");
        assert.match(output, /Mended/);
        const [review] = callsTo(provider, "critic");
        for (const text of [task, "Helo wrld", "Hello", "Greetings are short"]) assert.ok(mentions(review, text), text);
        const [shown, whole] = [review, callsTo(provider, "judge")[1]].map(({ body }) => JSON.stringify(body).length);
        t.diagnostic(`A reviewer got ${shown} bytes, and the acting model ${whole}`);
        assert.ok(shown < 5000, JSON.stringify(review.body));
    });

    test(`${agent.name}'s faulty edit is revised after its review, and made once`, async (t) => {
        const desk = newDesk(agent);
        const file = desk.file("greeting.txt", "Helo wrld\n");
        const { output, provider } = await play(t, agent, desk, [
            { calls: [agent.read(file)] },
            { text: "Held words", calls: [agent.edit(file, "Helo", "Hullo")] },
            { calls: [agent.edit(file, "Helo", "Helo Hello")] },
            { text: "Mended." },
        ]);
        assert.equal(readFileSync(file, "utf8"), "Helo Hello wrld\n");
        assert.doesNotMatch(output, /Held words/);
        assert.ok(mentions(callsTo(provider, "judge")[2], "not how this project spells it"));
    });
}
