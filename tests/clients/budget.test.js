// At the spending cap each coding agent stops, shows the gateway's message, and does not ask again.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { newFolder, startGateway } from "./programs.js";
import { startProvider, workers } from "./provider/provider.js";

// opencode takes a "500" anywhere in a message for a server's error.
const limit = 500;
const refusal =
    /\$[\d.]+ of the daily cost limit of \$500\.00 is spent\. Paid calls are refused\. The limit lifts at .* raise budget\.daily_cost_limit/;

/** An input token of the judge costs a tenth of a cent, and the other models are free. */
function startCappedGateway(t, { protocol, url }) {
    const roles = [...workers, "judge", "single"];
    const folder = newFolder("gateway");
    const facts = (role) => ({ context_window: 900_000, price: { input: role === "judge" ? 1000 : 0, output: 0 } });
    const settings = {
        providers: [{ name: "scripted", protocol, base_url: url, api_key: "dummy", models: roles }],
        models: Object.fromEntries(roles.map((role) => [`scripted/${role}`, facts(role)])),
        roles: Object.fromEntries(roles.map((role) => [role, { model: `scripted/${role}` }])),
        health: { probe: "off" },
        budget: { daily_cost_limit: limit },
    };
    writeFileSync(join(folder, "config.yaml"), JSON.stringify(settings));
    return startGateway(t, join(folder, "config.yaml"), folder);
}

async function assertStops(desk) {
    const failure = await desk.ask("Read the greeting").then(assert.fail, (error) => error);
    assert.match(failure.message.replaceAll("\u2060", ""), refusal);
}

async function refusedRequests(gateway) {
    await gateway.stop();
    const runs = join(gateway.folder, "runs");
    return readdirSync(runs, { recursive: true })
        .filter((file) => file.endsWith("metadata.json"))
        .filter((file) => JSON.parse(readFileSync(join(runs, file), "utf8")).error?.kind === "limit_reached").length;
}

for (const agent of agents) {
    test(`${agent.name} stops at the cap in the middle of a tool loop`, async (t) => {
        const desk = newDesk(agent);
        const file = desk.file("greeting.txt", "Hello\n");
        const provider = await startProvider(t, "openai", ({ model }) =>
            model === "judge" ? { calls: [agent.read(file)], tokens: 100_000 } : { text: "A title" },
        );
        const gateway = await startCappedGateway(t, provider);
        await desk.connect(gateway);
        await assertStops(desk);
        assert.equal(provider.requests.filter(({ model }) => model === "judge").length, 5);
        assert.equal(await refusedRequests(gateway), 1);
    });
}

// The gateway begins a silent stream after 45 s, so the three agents wait side by side.
test("a refusal comes inside a stream that has begun", { concurrency: true }, async (t) => {
    const play = async (agent, t) => {
        let spend;
        const provider = createServer((request, response) => {
            const reply = (prompt_tokens) => {
                const choices = [{ message: { content: "Done" }, finish_reason: "stop" }];
                response.end(JSON.stringify({ choices, usage: { prompt_tokens, completion_tokens: 1 } }));
            };
            request.resume();
            if (spend) return reply(1);
            spend = () => reply(limit * 1000);
            provider.emit("held");
        });
        await once(provider.listen(0, "127.0.0.1"), "listening");
        t.after(() => provider.close().closeAllConnections());
        const url = `http://127.0.0.1:${provider.address().port}/v1`;
        const gateway = await startCappedGateway(t, { protocol: "openai", url });

        // This call reserves the whole limit, and spends it once the agent's stream has begun.
        fetch(`${gateway.url}/v1/chat/completions`, {
            method: "POST",
            headers: { authorization: `Bearer ${gateway.key}` },
            body: JSON.stringify({ model: "scripted/judge", messages: [{ role: "user", content: "x".repeat(2e6) }] }),
        });
        await once(provider, "held");
        const desk = newDesk(agent);
        await desk.connect(gateway);
        const stopped = assertStops(desk);
        const admin = { headers: { authorization: `Bearer ${(await gateway.command(["key", "--admin"])).trim()}` } };
        const hasWaited = ({ status, started_at }) =>
            status === "running" && Date.now() - Date.parse(started_at) > 47_000;
        while (!(await (await fetch(`${gateway.url}/admin/runs`, admin)).json()).data.slice(0, -1).some(hasWaited))
            await new Promise((next) => setTimeout(next, 1000));
        spend();
        await stopped;
        // Claude Code asks once more, without a stream.
        assert.equal(await refusedRequests(gateway), agent.name === "claude-code" ? 2 : 1);
    };
    await Promise.all(agents.map((agent) => t.test(`${agent.name} stops`, (t) => play(agent, t))));
});
