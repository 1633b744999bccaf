// The panel as a tool: `fusion-gateway mcp` under the real agents, and under the official SDK's clients.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { installed, newFolder, run, startGateway } from "./programs.js";
import { adviceOf, startProvider, workers } from "./provider/provider.js";
import { startSlowPanel } from "./slow_panel.js";

// Each agent on a provider of its own. Claude Code asks before any tool's first use, and `-p` has nobody to ask.
const ownProviders = {
    "claude-code": {
        protocol: "anthropic",
        settings: (url) =>
            JSON.stringify({
                env: { ANTHROPIC_BASE_URL: url.replace(/\/v1$/, ""), ANTHROPIC_API_KEY: "dummy" },
                permissions: { allow: ["mcp__fusion__consult"] },
            }),
    },
    codex: {
        protocol: "responses",
        settings: (url) =>
            `model = "own"\nmodel_provider = "own"\n[model_providers.own]\nname = "Own"\nbase_url = "${url}"\n`,
    },
    opencode: {
        protocol: "openai",
        settings: (baseURL) =>
            JSON.stringify({
                model: "own/own",
                provider: { own: { npm: "@ai-sdk/openai-compatible", options: { baseURL }, models: { own: {} } } },
            }),
    },
};

async function consultThrough(t, agent) {
    const { protocol, settings } = ownProviders[agent.name];
    const provider = await startProvider(t, protocol, ({ events, tools }) => {
        const result = events.find((event) => event.result);
        if (result || !tools.length) return { text: result?.text.replaceAll("And so on. ", "") ?? "A title" };
        const name = tools.find((tool) => tool.endsWith("consult")) ?? "consult";
        return { calls: [{ name, input: { question: "Which lock?", files: ["notes.txt"] } }] };
    });
    const panel = await startSlowPanel(t, 90);
    const desk = newDesk(agent);
    desk.file("notes.txt", "Two writers, 5150 readers.");
    const file = join(desk.home, agent.settings);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, settings(provider.url));
    const command = (...args) => run(process.env.FUSION_PROGRAM, [...args, ...panel.places], { env: desk.env });
    await command("connect", agent.name, "--tool");

    const output = await desk.ask("Ask the panel which lock to use");
    assert.deepEqual(provider.faults, []);
    for (const worker of workers) assert.ok(output.includes(adviceOf(worker)), output);
    assert.deepEqual(panel.requests.map(({ model }) => model).sort(), workers.toSorted());
    for (const { question } of panel.requests) assert.match(question, /Which lock\?.*5150 readers/s);
    const runs = JSON.parse(await command("runs", "--json")).data;
    assert.deepEqual(
        runs.map(({ status }) => status),
        ["succeeded"],
    );
}

test("as a tool: each agent consults a panel of 90 s after connect --tool", { concurrency: true }, (t) =>
    Promise.all(agents.map((agent) => t.test(`as a tool: ${agent.name}`, (t) => consultThrough(t, agent)))),
);

const newest = ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
const sdks = [
    ["1", ["@modelcontextprotocol/sdk/client/index.js", "@modelcontextprotocol/sdk/client/stdio.js"], {}],
    ["2 with a handshake", newest, {}],
    ["2 on 2026-07-28", newest, { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
];

for (const [version, modules, options] of sdks) {
    test(`as a tool: the client of the MCP SDK ${version} lists, calls, follows and cancels`, async (t) => {
        const [{ Client }, { StdioClientTransport }] = modules.map(installed);
        const panel = await startSlowPanel(t, 2);
        const gateway = await startGateway(t, panel.places[1], panel.folder);
        const cwd = newFolder("project");
        const client = new Client({ name: "sdk", version: "1" }, options);
        await client.connect(
            new StdioClientTransport({ command: process.env.FUSION_PROGRAM, args: ["mcp", ...panel.places], cwd }),
        );
        t.after(() => client.close());
        const call = (name, input, how) =>
            client.callTool({ name, arguments: input }, ...(version === "1" ? [undefined, how] : [how]));
        const names = (list) => list.map(({ name }) => name);

        assert.equal(client.getServerVersion().name, "fusion-gateway");
        assert.deepEqual(names((await client.listTools()).tools), ["consult", "review"]);
        assert.deepEqual(names((await client.listPrompts()).prompts), ["consult", "review"]);
        const { messages } = await client.getPrompt({ name: "consult", arguments: { question: "Which lock?" } });
        assert.match(messages[0].content.text, /`consult`.*Which lock\?/s);
        assert.equal((await call("consult", { question: "?", files: ["gone"] })).isError, true);

        const stages = [];
        const result = await call("review", { diff: "-a\n+b" }, { onprogress: ({ message }) => stages.push(message) });
        for (const worker of workers) assert.ok(result.content[0].text.includes(adviceOf(worker)));
        assert.ok(stages.includes("Critic: slow/critic"), stages.join());

        const control = new AbortController();
        const onprogress = ({ message }) => message.startsWith("Critic") && control.abort();
        await assert.rejects(call("consult", { question: "Which lock?" }, { signal: control.signal, onprogress }));
        await client.listTools();
        let runs;
        do runs = JSON.parse(await gateway.command(["runs", "--json"])).data;
        while (runs[0].status === "running" || runs.length < 2);
        assert.deepEqual(
            runs.map(({ status }) => status),
            ["cancelled", "succeeded"],
        );
    });
}
