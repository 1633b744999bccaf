// A day's work with Claude Code and Codex, and what the records then say of it. With KEEP_DAY set to a new folder, the
// data folder and the configuration are left there, to be opened in the window.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { mentions } from "./checks.js";
import { blogDay, objection, shopDay } from "./day_script.js";
import { newFolder, startGateway } from "./programs.js";
import { startProvider, workers } from "./provider/provider.js";

function startPricedGateway(t, { protocol, url }) {
    const roles = [...workers, "judge", "single"];
    const folder = newFolder("gateway");
    const price = (scale) => ({ input: scale, cached_input: scale / 10, output: 5 * scale });
    const facts = (role) => ({ context_window: 900_000, price: price(role === "judge" ? 5 : 1) });
    const settings = {
        providers: [{ name: "scripted", protocol, base_url: url, api_key: "dummy", models: roles }],
        models: Object.fromEntries(roles.map((role) => [`scripted/${role}`, facts(role)])),
        roles: Object.fromEntries(roles.map((role) => [role, { model: `scripted/${role}` }])),
        health: { probe: "off" },
        budget: { daily_cost_limit: 5 },
    };
    writeFileSync(join(folder, "config.yaml"), JSON.stringify(settings, null, 2));
    return startGateway(t, join(folder, "config.yaml"), folder);
}

function openProject(name, agentName, day, flags) {
    const agent = agents.find(({ name }) => name === agentName);
    const desk = newDesk(agent, name);
    const { files, turns } = day((file) => join(desk.project, file));
    for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(join(desk.project, file)), { recursive: true });
        desk.file(file, content);
    }
    return { agent, desk, turns, flags };
}

test("a day of thirty turns in two projects is recorded whole", { timeout: 1_800_000 }, async (t) => {
    const projects = [
        openProject("shop", "claude-code", shopDay, ["--allowedTools=Bash"]),
        openProject("blog", "codex", blogDay, []),
    ];
    let replies = [];
    const script = ({ model, body }) => {
        if (model !== "judge") return { text: "A title" };
        const reply = replies[0].repeats ? replies[0] : replies.shift();
        if (reply.refusal) throw new Error(reply.refusal);
        return { cached: JSON.stringify(body).length >> 2, tokens: 1500, ...reply };
    };
    const review = (request) =>
        request.model === "critic" && mentions(request, "Math.floor(") && !mentions(request, "Math.round(")
            ? objection
            : "APPROVE";
    const provider = await startProvider(t, "anthropic", script, review);
    const gateway = await startPricedGateway(t, provider);
    for (const { desk } of projects) await desk.connect(gateway);

    for (let number = 0; number < 15; ++number) {
        for (const { agent, desk, turns, flags } of projects) {
            const { question, steps, fresh, fails } = turns[number];
            replies = [...steps];
            const asked = desk.ask(question, [...flags, ...(fresh ? [] : agent.resume)]);
            await (fails ? assert.rejects(asked, fails) : asked);
        }
    }
    assert.match(readFileSync(join(projects[0].desk.project, "src/cart.js"), "utf8"), /Math\.round/);

    const headers = { authorization: `Bearer ${(await gateway.command(["key", "--admin"])).trim()}` };
    const get = async (path) => (await fetch(`${gateway.url}/admin/runs${path}`, { headers })).json();
    const runsOf = async (words) => {
        const first = await get(`/${(await get(`?q=${encodeURIComponent(words)}`)).data.at(-1).id}`);
        return [first, ...(await Promise.all(first.steps.map((id) => get(`/${id}`))))];
    };
    const turns = (await get("")).data.filter(({ kind }) => kind === "human_turn");
    const mended = await runsOf("cent short");
    const capped = await runsOf("every post");
    await gateway.stop();
    if (process.env.KEEP_DAY) cpSync(gateway.folder, process.env.KEEP_DAY, { recursive: true });

    assert.equal(turns.length, 30);
    assert.deepEqual(
        turns.filter(({ turn_status }) => turn_status === "failed").map(({ title }) => title),
        ["Check the links in every post", "Add a test for empty titles"],
    );
    assert.deepEqual(
        [mended[0].project, capped[0].project],
        projects.map(({ desk }) => desk.project),
    );
    const reviewed = mended.find(({ seats }) => seats.draft);
    assert.match(reviewed.seats.draft.tool_calls[0].arguments, /Math\.floor/);
    assert.match(reviewed.tool_calls[0].arguments, /Math\.round/);
    for (const runs of [mended, capped]) {
        const results = runs.flatMap(({ tool_results }) => tool_results.map(({ call_id }) => call_id));
        assert.deepEqual(
            results,
            runs.flatMap(({ tool_calls }) => tool_calls.map(({ id }) => id)),
        );
    }
    assert.match(
        mended.flatMap(({ tool_results }) => tool_results).find(({ failed }) => failed).text,
        /AssertionError/,
    );
    assert.equal(capped.at(-1).error.kind, "limit_reached");
});
