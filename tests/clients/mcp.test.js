// The mcp binding against the protocol's reference server, over each transport, and against the SDK's newest revision.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { installed, newFolder, startGateway } from "./programs.js";
import { startProvider, workers } from "./provider/provider.js";

const everything = installed.resolve("@modelcontextprotocol/server-everything/dist/index.js");

const stateless = [fileURLToPath(new URL("stateless_server.js", import.meta.url)), process.env.FUSION_CLIENTS];

async function listening(t, args, path) {
    const server = spawn(process.execPath, args, { env: { PORT: "3901" } });
    t.after(() => server.kill("SIGKILL") && once(server, "exit"));
    for await (const line of createInterface(server.stderr)) if (/listening|running on/.test(line)) break;
    return { url: `http://127.0.0.1:3901${path}` };
}

// Each gives an entry of mcp_servers.
const transports = {
    stdio: () => ({ command: process.execPath, args: [everything, "stdio"] }),
    http: (t) => listening(t, [everything, "streamableHttp"], "/mcp"),
    "http+sse": (t) => listening(t, [everything, "sse"], "/sse"),
};
const statelessTransports = {
    stdio: () => ({ command: process.execPath, args: stateless }),
    http: (t) => listening(t, [...stateless, "3901"], "/mcp"),
};

/** Runs a fused agent whose judge makes these calls, a list for each step, and gives the run. */
async function runAgent(t, server, steps, binding) {
    const provider = await startProvider(t, "openai", ({ events }) => {
        const results = events.filter((event) => event.result).map((event) => event.text);
        const step = steps.find((_, index) => steps.slice(0, index).flat().length === results.length);
        return step ? { calls: step } : { text: results.join(" | ") };
    });
    const folder = newFolder("agent");
    const roles = [...workers, "judge"];
    const files = {
        "config.yaml": {
            providers: [{ name: "scripted", base_url: provider.url, api_key: "dummy", models: roles }],
            roles: Object.fromEntries(roles.map((role) => [role, { model: `scripted/${role}` }])),
            health: { probe: "off" },
            mcp_servers: { everything: await server(t) },
        },
        "agent.json": {
            name: "Tools",
            mcp_servers: ["everything"],
            draft: {
                instructions: "Use the tools.",
                outputs: [{ key: "answer", type: "text" }],
                bindings: { model: { model: "fusion-fast" }, mcp: binding },
            },
        },
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
    const gateway = await startGateway(t, join(folder, "config.yaml"), folder);
    const [id] = (await gateway.command(["agent", "import", join(folder, "agent.json")])).match(/agent_\w+/);
    await gateway.command(["agent", "publish", id]);
    const headers = { "x-api-key": (await gateway.command(["key", "--admin"])).trim() };
    const reply = await fetch(`${gateway.url}/agents/${id}/fusion-runs`, { method: "POST", headers });
    assert.deepEqual(provider.faults, []);
    return { provider, run: await reply.json() };
}

for (const [transport, server] of Object.entries(transports)) {
    test(`MCP over ${transport}: a fused agent calls the reference server's tools`, async (t) => {
        const sum = (a) => ({ name: "get-sum", input: { a, b: 40 } });
        const steps = [[{ name: "echo", input: { message: "你好\nworld" } }, sum(2)], [sum("two")]];
        const { provider, run } = await runAgent(t, server, steps, { allowed_tools: ["echo", "get-sum"] });
        assert.equal(run.error, null);
        assert.match(run.output_item_list[0].value, /你好\nworld \| .*42/);
        const { mcp_servers: servers, tool_calls: calls } = run.governance_context;
        assert.deepEqual(servers[0].tools, ["echo", "get-sum"]);
        assert.equal(servers[0].transport, transport.split("+")[0]);
        assert.equal(servers[0].protocol_version, "2025-11-25");
        assert.match(servers[0].implementation, /everything/);
        assert.deepEqual(
            calls.map((call) => call.failed),
            [false, false, true],
        );
        assert.equal(provider.requests.filter(({ model }) => model === "critic").length, 1);
    });

    test(`MCP over ${transport}: a call that takes too long ends the run`, async (t) => {
        const steps = [[{ name: "trigger-long-running-operation", input: { duration: 600, steps: 2 } }]];
        const { run } = await runAgent(t, server, steps, { allowed_tools: ["trigger-*"], timeout_s: 15 });
        assert.match(run.error.message, /did not answer tools\/call within 15 s/);
        assert.equal(run.error.stage, "invoke_tools");
    });
}

for (const [transport, server] of Object.entries(statelessTransports)) {
    test(`MCP over ${transport}: a server that speaks only 2026-07-28 is called`, async (t) => {
        const steps = [[{ name: "weather", input: { city: "杭州" } }]];
        const { run } = await runAgent(t, server, steps, { allowed_tools: ["weather"] });
        assert.equal(run.error, null);
        assert.equal(run.output_item_list[0].value, 'Found.\n{"city":"杭州","sky":"blue"}');
        assert.equal(run.governance_context.mcp_servers[0].protocol_version, "2026-07-28");
        assert.equal(run.governance_context.mcp_servers[0].implementation, "stateless 1");
    });
}
