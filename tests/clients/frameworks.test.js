// Agent frameworks on their default settings, which speak Responses and count on stored replies.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { assertHistoryOnlyGrows, assertPanels, callsTo, mentions } from "./checks.js";
import { installed, startScriptedGateway } from "./programs.js";
import { protocols, startProvider } from "./provider/provider.js";

const load = (name) => import(pathToFileURL(installed.resolve(name)));
const [ai, { createOpenAI }] = await Promise.all(["ai", "@ai-sdk/openai"].map(load));
const agents = installed("@openai/agents");
const { OpenAI } = installed("openai");
const { z } = installed("zod");

const question = "Design a trip for these two cities";
const answer = "Go by train. 一路平安 🚄";
const city = z.object({ city: z.string() });
const weather = { description: "Today's weather", execute: async ({ city }) => `Sunny in ${city}` };

function script(request) {
    const next = ["北京", "Oslo"].find((name) => !mentions(request, `Sunny in ${name}`));
    return next ? { text: `Checking ${next}.`, calls: [{ name: "weather", input: { city: next } }] } : { text: answer };
}

async function start(t, protocol, replies = script) {
    const provider = await startProvider(t, protocol, replies);
    const { url, key } = await startScriptedGateway(t, provider);
    return { provider, options: { baseURL: `${url}/v1`, apiKey: key } };
}

async function runAgent(options, tools, settings = {}) {
    const agent = new agents.Agent({ name: "Planner", model: "fusion-auto", tools });
    // Traces would go to OpenAI.
    const runner = new agents.Runner({ modelProvider: new agents.OpenAIProvider(options), tracingDisabled: true });
    const result = await runner.run(agent, question, settings);
    await result.completed;
    return result.finalOutput;
}

const agentTool = agents.tool({ name: "weather", parameters: city, ...weather });
const vercelSettings = (options) => ({
    model: createOpenAI(options)("fusion-auto"),
    prompt: question,
    tools: { weather: ai.tool({ inputSchema: city, ...weather }) },
    stopWhen: ai.stepCountIs(5),
});

const frameworks = {
    "Vercel AI SDK generateText": async (options) => (await ai.generateText(vercelSettings(options))).text,
    "Vercel AI SDK streamText": (options) => ai.streamText(vercelSettings(options)).text,
    "OpenAI Agents SDK": (options) => runAgent(options, [agentTool]),
    "OpenAI Agents SDK, streamed": (options) => runAgent(options, [agentTool], { stream: true }),
    async "OpenAI Agents SDK, by previous_response_id"(options) {
        const earlier = await new OpenAI(options).responses.create({ model: "scripted/single", input: "Hello" });
        return runAgent(options, [agentTool], { previousResponseId: earlier.id });
    },
};

for (const protocol of protocols) {
    for (const [name, converse] of Object.entries(frameworks)) {
        test(`${name} takes two tool steps with ${protocol}`, async (t) => {
            const replies = (request) => (request.tools.length ? script(request) : { text: "Hello" });
            const { provider, options } = await start(t, protocol, replies);
            assert.equal(await converse(options), answer);
            assertPanels(provider, 1);
            const steps = callsTo(provider, "judge");
            assert.equal(steps.length, 3);
            assertHistoryOnlyGrows(steps);
            for (const text of [question, "Checking 北京.", "Checking Oslo."])
                assert.ok(mentions(steps[2], text), text);
        });
    }
}

for (const protocol of ["openai", "anthropic"]) {
    test(`OpenAI Agents SDK runs its shell and its patches with ${protocol}`, async (t) => {
        const operation = { type: "create_file", path: "plan.txt", diff: "+Train\n" };
        const replies = [
            { calls: [{ name: "shell", input: { commands: ["ls"] } }] },
            { calls: [{ name: "apply_patch", input: operation }] },
            { text: answer },
        ];
        const { provider, options } = await start(t, protocol, () => replies.shift());
        const run = async ({ commands }) => ({
            output: [{ stdout: `Ran ${commands}`, stderr: "", outcome: { type: "exit", exitCode: 0 } }],
        });
        const createFile = async ({ path }) => ({ status: "completed", output: `Made ${path}` });
        const tools = [agents.shellTool({ shell: { run } }), agents.applyPatchTool({ editor: { createFile } })];
        assert.equal(await runAgent(options, tools), answer);
        assertPanels(provider, 1);
        for (const text of ["Ran ls", "Made plan.txt"]) assert.ok(mentions(provider.requests.at(-1), text), text);
    });
}

test("The OpenAI SDK counts and compacts a conversation, and goes on from it", async (t) => {
    const replies = [{ text: "A long answer. ".repeat(200) }, { text: "Note 4821" }, { text: answer }];
    const { provider, options } = await start(t, "anthropic", () => replies.shift());
    const api = new OpenAI(options).responses;
    const model = "fusion-single";
    const first = await api.create({ model, input: "Hello" });
    const { output } = await api.compact({ model, previous_response_id: first.id });
    assert.ok((await api.inputTokens.count({ previous_response_id: first.id })).input_tokens > 700);
    assert.ok((await api.inputTokens.count({ input: output })).input_tokens < 50);
    const next = await api.create({ model, input: [...output, { role: "user", content: "Go on" }] });
    assert.equal(next.output_text, answer);
    assert.ok(mentions(provider.requests.at(-1), "Note 4821"));
});
