// The panel's second look, with the real coding agents' own tools and their own words for a failure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { assertAdvice, assertHistoryOnlyGrows, assertPanels, callsTo, mentions } from "./checks.js";
import { startScriptedGateway } from "./programs.js";
import { startProvider } from "./provider/provider.js";

const task = "Mend the greeting before it goes to production";

async function play(t, desk, replies) {
    const script = (request) => (request.model === "judge" ? replies.shift() : { text: "A title" });
    const provider = await startProvider(t, "anthropic", script);
    await desk.connect(await startScriptedGateway(t, provider));
    const output = await desk.ask(task);
    assert.deepEqual(replies, []);
    assertPanels(provider, 2);
    assertHistoryOnlyGrows(callsTo(provider, "judge"));
    assertAdvice(callsTo(provider, "judge").at(-1), 2);
    return { output, secondLook: callsTo(provider, "critic")[1] };
}

for (const agent of agents) {
    test(`${agent.name}'s first edit is held, reviewed and made once`, async (t) => {
        const desk = newDesk(agent);
        const file = desk.file("greeting.txt", "Helo wrld\n");
        const { output, secondLook } = await play(t, desk, [
            { calls: [agent.read(file)] },
            { text: "Held words", calls: [agent.edit(file, "Helo", "Hullo")] },
            { calls: [agent.edit(file, "Helo", "Hello")] },
            { calls: [agent.edit(file, "wrld", "world")] },
            { text: "Mended." },
        ]);
        assert.equal(readFileSync(file, "utf8"), "Hello world\n");
        assert.doesNotMatch(output, /Held words/);
        for (const text of [task, "Helo wrld", "Hullo"]) assert.ok(mentions(secondLook, text), text);
    });

    test(`${agent.name}'s hard task is reviewed by default, and a prefix chooses another route`, async (t) => {
        const desk = newDesk(agent);
        const provider = await startProvider(t, "anthropic", () => ({ text: "Draft 6021" }));
        await desk.connect(await startScriptedGateway(t, provider, {}));
        await desk.ask("Design a cache");
        await desk.ask("fusion:fast say hello");
        assertPanels(provider, 2);
        const sawDraft = callsTo(provider, "critic").map((request) => mentions(request, "Draft 6021"));
        assert.deepEqual(sawDraft, [1, 0]);
    });

    test(`${agent.name}'s third failure in a row calls the panel`, async (t) => {
        const desk = newDesk(agent);
        const file = desk.file("greeting.txt", "Helo wrld\n");
        const reads = ["-1", "-2", "", "-3", "-4", "-5", "-6"].map((end) => ({ calls: [agent.read(file + end)] }));
        const { secondLook } = await play(t, desk, [...reads, { text: "Given up." }]);
        assert.ok(mentions(secondLook, "greeting.txt-5"));
        assert.ok(!mentions(secondLook, "greeting.txt-6"));
    });
}
