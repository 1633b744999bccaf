// `connect`, its undo and `run`, judged by the real clients.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { assertPanels, callsTo } from "./checks.js";
import { newFolder, run, startScriptedGateway } from "./programs.js";
import { startProvider } from "./provider/provider.js";

// Each already points at something else, as it does for people who come from a relay.
const ownSettings = {
    "claude-code": [
        "\uFEFF{",
        '\t"env": {"ANTHROPIC_BASE_URL": "http://127.0.0.1:9", "ANTHROPIC_API_KEY": "dummy-of-a-relay",',
        '\t\t"ANTHROPIC_AUTH_TOKEN": "dummy-token", "CLAUDE_CODE_SUBAGENT_MODEL": "acme-2"},',
        '\t"cleanupPeriodDays": 90',
        "}",
    ],
    codex: ["# 我的设置", "model = 'other' # for now", "", "[model_providers.other]", 'name = "Other"', ""],
    opencode: ["{", "    // 我的设置", '    "model": "other/model",', '    "share": "disabled",', "}", ""],
};

const [claude, codex, opencode] = agents;

/** A desk with the agent's settings, on which the gateway's commands run in the project, and find the agent. */
function deskWith(agent, settings, gateway) {
    const desk = newDesk(agent);
    const [file, bin] = [join(desk.home, agent.settings), newFolder("bin")];
    const project = dirname(desk.file("README", ""));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, settings);
    symlinkSync(agent.program, join(bin, agent.name.split("-")[0]));
    const env = { ...desk.env, ...agent.quiet, PATH: `${bin}:${desk.env.PATH}` };
    const places = ["--config", join(gateway.folder, "config.yaml"), "--data-dir", gateway.folder];
    const command = (...args) => run(process.env.FUSION_PROGRAM, [...places, ...args], { cwd: project, env });
    return { ...desk, project, command, settings: () => readFileSync(file, "utf8") };
}

/** Has the acting model make one call, and then repeat its result. */
const afterCall = (call) => (request) => {
    const result = request.events.find((event) => event.result);
    if (result) return { text: `Result: ${result.text}` };
    return request.tools.length ? { calls: [call] } : { text: "A title" };
};

for (const agent of agents) {
    for (const original of [undefined, ownSettings[agent.name].join("\r\n")]) {
        test(`${agent.name} with ${original ? "its own" : "no"} settings needs nothing but connect`, async (t) => {
            const desk = newDesk(agent);
            const file = join(desk.home, agent.settings);
            const content = () => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
            if (original) {
                mkdirSync(dirname(file), { recursive: true });
                writeFileSync(file, original);
            }
            const provider = await startProvider(t, "openai", () => ({ text: "Connected 5150." }));
            const gateway = await startScriptedGateway(t, provider);

            const preview = await desk.connect(gateway, "--dry-run");
            assert.ok(
                preview.includes(file) && preview.includes(gateway.url) && !preview.includes(gateway.key),
                preview,
            );
            assert.equal(content(), original);

            await desk.connect(gateway);
            assert.match(await desk.run([...agent.ask, "Design a cache"]), /Connected 5150/);
            assertPanels(provider, 1);

            await desk.connect(gateway, "--undo");
            assert.equal(content(), original);
        });
    }
}

for (const agent of agents) {
    const original = ownSettings[agent.name]
        .join("\n")
        .replace('"model"', '"$schema": "https://opencode.ai/config.json", "model"');

    test(`${agent.name} works under run, which starts the gateway and changes no settings`, async (t) => {
        const provider = await startProvider(t, "openai", () => ({ text: "Ran 5150." }));
        const gateway = await startScriptedGateway(t, provider);
        await gateway.stop();
        const desk = deskWith(agent, original, gateway);
        assert.match(await desk.command("run", agent.name, "--", ...agent.ask, "Design a cache"), /Ran 5150/);
        assertPanels(provider, 1);
        assert.equal(desk.settings(), original);
    });

    test(`${agent.name} after connect --project, as the model`, async (t) => {
        const provider = await startProvider(t, "openai", () => ({ text: "Here 5150." }));
        const gateway = await startScriptedGateway(t, provider);
        const desk = deskWith(agent, original, gateway);
        if (agent === codex) return assert.rejects(desk.command("connect", "codex", "--project"), /run codex/);

        await desk.command("connect", agent.name, "--project");
        assert.match(await desk.ask("Design a cache"), /Here 5150/);
        assertPanels(provider, 1);
        assert.equal(desk.settings(), original);
        assert.throws(() => execFileSync("grep", ["-r", gateway.key, desk.project]), { status: 1 });

        await desk.command("connect", agent.name, "--project", "--undo");
        assert.equal(await run("git", ["status", "--porcelain", "--ignored"], { cwd: desk.project }), "?? README\n");
    });

    test(`${agent.name} after connect --project, as a tool`, async (t) => {
        const provider = await startProvider(t, "openai", () => ({ text: "Offered." }));
        const gateway = await startScriptedGateway(t, provider);
        const desk = deskWith(agent, original, gateway);
        if (agent === codex) {
            const trust = `[projects."${desk.project}"]\ntrust_level = "trusted"\n`;
            writeFileSync(join(desk.home, agent.settings), original + trust);
        }
        await desk.command("connect", agent.name, "--project", "--tool");
        await desk.command("run", agent.name, "--", ...agent.ask, "Hello");
        assert.ok(provider.requests.some(({ tools }) => tools.some((tool) => /fusion.*consult/.test(tool))));
    });
}

const approvals = [
    {
        agent: claude,
        settings: '{"permissions": {"defaultMode": "auto"}}',
        call: (file) => ({ name: "Bash", input: { command: `node -e "fs.writeFileSync('${file}', '')"` } }),
        check: /<severity>N/,
        approver: "single",
        verdict: "<severity>0</severity>",
    },
    {
        agent: codex,
        settings: 'approvals_reviewer = "auto_review"\n',
        call: (file) => ({
            name: "exec_command",
            input: { cmd: `touch ${file}`, login: false, sandbox_permissions: "require_escalated", justification: "x" },
        }),
        check: /risk_level/,
        approver: "judge",
        verdict: '{"outcome": "allow", "risk_level": "low", "user_authorization": "high", "rationale": "Fine."}',
    },
];

for (const { agent, settings, call, check, approver, verdict } of approvals) {
    for (const way of ["connect", "run"]) {
        for (const flags of [[], ["--auto-approve"]]) {
            const asked = flags.length > 0;
            test(`${agent.name} after ${[way, ...flags].join(" ")}: ${asked ? "a" : "no"} model approves`, async (t) => {
                const file = join(newFolder("outside"), "made");
                const isCheck = (request) => check.test(JSON.stringify(request.history));
                const script = (request) => (isCheck(request) ? { text: verdict } : afterCall(call(file))(request));
                const provider = await startProvider(t, "openai", script);
                const desk = deskWith(agent, settings, await startScriptedGateway(t, provider));
                const args = [...agent.ask, "Go on"];
                await desk.command(way, agent.name, ...flags, ...(way === "run" ? ["--", ...args] : []));
                if (way === "connect") await desk.run(args, agent.quiet);

                assert.equal(existsSync(file), asked);
                const checks = provider.requests.filter(isCheck).map((request) => request.model);
                assert.deepEqual(checks, asked ? [approver] : []);
            });
        }
    }
}

test("claude-code's sub-agent is served, though another tool had named its model", async (t) => {
    const script = (request) =>
        request.events.some((event) => event.role === "user" && event.text.includes("Count the files"))
            ? { text: "Seven 5150." }
            : afterCall(claude.delegate("Count the files"))(request);
    const provider = await startProvider(t, "openai", script);
    const desk = deskWith(claude, ownSettings[claude.name].join("\n"), await startScriptedGateway(t, provider));
    await desk.command("connect", claude.name);
    assert.match(await desk.ask("Go on"), /Seven 5150/);
});

test("codex's earlier threads open as connect and its undo say", async (t) => {
    const earlier = await startProvider(t, "responses", () => ({ text: "Before 1111." }));
    const provider = await startProvider(t, "openai", () => ({ text: "After 2222." }));
    const settings = `model = "m"\nmodel_provider = "old"\n[model_providers.old]\nname = "Old"\nbase_url = "${earlier.url}"\n`;
    const desk = deskWith(codex, settings, await startScriptedGateway(t, provider));
    const remembers = (where, text) => JSON.stringify(where.requests.at(-1).history).includes(text);
    const resume = ["exec", "resume", "--last", "And?"];
    await desk.ask("Hello");

    assert.match(await desk.command("connect", "codex"), /codex -c model_provider=old -c model=m resume/);
    await desk.run(resume);
    assert.ok(!remembers(provider, "Before 1111"));
    await desk.run(["-c", "model_provider=old", "-c", "model=m", ...resume]);
    assert.ok(remembers(earlier, "Before 1111"));
    assert.equal(earlier.requests.at(-1).model, "m");

    assert.match(await desk.command("connect", "codex", "--undo"), /run codex -- resume/);
    await desk.command("run", "codex", "--", ...resume);
    assert.ok(remembers(provider, "After 2222"));
});

test("opencode sends a picture, and can choose fusion-critical", async (t) => {
    const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    const provider = await startProvider(t, "openai", () => ({ text: "Seen 5150." }));
    const desk = deskWith(opencode, "{}", await startScriptedGateway(t, provider));
    await desk.command("connect", "opencode");
    const picture = desk.file("dot.png", Buffer.from(pixel, "base64"));
    await desk.run(["run", "What is this?", "-m", "fusion/fusion-critical", "-f", picture], opencode.quiet);
    assertPanels(provider, 1);
    assert.match(JSON.stringify(callsTo(provider, "judge").at(-1).history), /data:image\/png;base64/);
});
