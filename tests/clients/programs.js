// The gateway and the installed packages, for tests that run inside `isolated`.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { workers } from "./provider/provider.js";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run these tests through make, which isolates them");

export const installed = createRequire(join(process.env.FUSION_CLIENTS, "package.json"));
export const newFolder = (name) => mkdtempSync(join(tmpdir(), `${name}-`));

/** Gives the standard output, and fails with all the output unless the program succeeds. */
export async function run(program, args, options = {}) {
    const running = promisify(execFile)(program, args, { timeout: 240_000, killSignal: "SIGKILL", ...options });
    running.child.stdin.end();
    const { stdout } = await running.catch((error) => assert.fail(`${error.message}\n${error.stdout}`));
    return stdout;
}

/** A gateway that stops with the test. */
export async function startGateway(test, config, folder = newFolder("gateway")) {
    const program = process.env.FUSION_PROGRAM;
    const places = ["--config", config, "--data-dir", folder];
    let child;
    const gateway = {
        folder,
        command: (args, env) => run(program, [...args, ...places], { env }),
        async start(port) {
            const log = join(folder, "gateway.log");
            const stdio = ["ignore", "pipe", openSync(log, "a")];
            child = spawn(program, ["serve", "--port", port, ...places], { stdio });
            for await (const line of createInterface(child.stdout)) {
                gateway.url = line.match(/^Listening on (\S+)/)?.[1];
                if (gateway.url) return;
            }
            assert.fail(readFileSync(log, "utf8"));
        },
        /** Afterwards every record is on disk. */
        async stop() {
            if (child.kill()) await once(child, "exit");
            assert.equal(child.exitCode, 0);
        },
        async restart() {
            await gateway.stop();
            await gateway.start(new URL(gateway.url).port);
        },
        runFolder(id) {
            const runs = join(folder, "runs");
            const day = readdirSync(runs).find((day) => readdirSync(join(runs, day)).includes(id));
            return join(runs, day, id);
        },
    };
    await gateway.start("0");
    test.after(gateway.stop);
    gateway.key = (await gateway.command(["key"])).trim();
    return gateway;
}

/** A gateway whose every role is pinned to the scripted model of that name. Its panel advises, unless told. */
export function startScriptedGateway(test, { protocol, url }, router = { complex_with_tools: "fusion-fast" }) {
    const roles = [...workers, "judge", "single"];
    const folder = newFolder("gateway");
    const settings = {
        providers: [{ name: "scripted", protocol, base_url: url, api_key: "dummy", models: roles }],
        models: Object.fromEntries(roles.map((role) => [`scripted/${role}`, { context_window: 200_000 }])),
        roles: Object.fromEntries(roles.map((role) => [role, { model: `scripted/${role}` }])),
        router,
        health: { probe: "off" },
    };
    writeFileSync(join(folder, "config.yaml"), JSON.stringify(settings));
    return startGateway(test, join(folder, "config.yaml"), folder);
}
