// The measures that need something beside the gateway and its provider.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { addedTimes, direct, interleave, median, quantile, slowStream, startWire } from "./load.js";
import { options } from "./options.js";
import { withOurs } from "./ours.js";
import { newHome, Program } from "./program.js";
import { shown } from "./report.js";
import { atMostTimes, table, under } from "./targets.js";

const run = promisify(execFile);

async function besideRelay(provider, name) {
    const relay = await startWire("relay", provider.port);
    await withOurs(provider, async (ours) => {
        const both = (request) => [relay, ours].map((target) => [target, request]);
        atMostTimes(2, `${name}, 100 KB`, await addedTimes(provider, both({ kilobytes: 100 })));
        // What the extra hop costs a token in any gateway. It has no target.
        const turns = await interleave([direct(provider, slowStream), ...both(slowStream)], { requests: 20 });
        const [alone, ...times] = turns.map((each) => median(each, "laterTokens"));
        table.row(`${name}, later tokens`, times.map((time) => shown(time - alone, "ms")).join(" to "), "", "");
    });
    await relay.program.stop();
}

/** Only an address that is not loopback's makes the gateway look up the system's proxy. */
async function ownAddress(provider, name) {
    const host = "192.0.2.1";
    await run("ip", ["address", "add", `${host}/32`, "dev", "lo"]);
    const measure = (...gateways) =>
        addedTimes(
            provider,
            gateways.map((ours) => [ours, {}]),
        );
    atMostTimes(1.2, `${name}, 1 KB`, await withOurs(provider, measure, [{}, { host }]));
}

/** Passes each connection on to the port, and holds back what goes there. */
async function startSlowLine(port, milliseconds) {
    const line = createServer({ noDelay: true }, (near) => {
        const far = connect({ port, host: "127.0.0.1", noDelay: true });
        near.on("data", (bytes) => setTimeout(() => far.write(bytes), milliseconds));
        near.on("close", () => far.destroy());
        for (const end of [near, far]) end.on("error", () => near.destroy());
        far.pipe(near);
    }).listen(0, "127.0.0.1");
    await once(line, "listening");
    return line;
}

async function distantStore(provider, name) {
    const [port, roundTrip] = [6379, 20];
    const home = newHome("store");
    // The server is this program under another name.
    symlinkSync(join(options.tools, "valkey-check-rdb"), join(home, "valkey-server"));
    const store = new Program([join(home, "valkey-server"), "--port", String(port), "--save", ""], home);
    const line = await startSlowLine(port, roundTrip);
    await pause(500);
    const measure = async (alone, sharing) => {
        for (const fused of [false, true]) {
            const [without, within] = await addedTimes(
                provider,
                [alone, sharing].map((ours) => [ours, { fused }]),
            );
            const trips = (within - without) / roundTrip;
            under(`${name}, ${roundTrip} ms away, ${fused ? "fused" : "one model"}`, trips, 1.5, "trips");
        }
    };
    await withOurs(provider, measure, [{}, { budget: { store: `redis://127.0.0.1:${line.address().port}` } }]);
    line.close();
    await store.stop();
}

const statusLine = (provider, name) =>
    withOurs(provider, async ({ home }) => {
        const times = [];
        while (times.length < 10 * options.rounds) {
            const start = performance.now();
            await run(options.command.at(-1), ["status", "--line", "--data-dir", "data"], { cwd: home });
            times.push(performance.now() - start);
        }
        under(`${name}, median`, quantile(times, 0.5), 50, "ms");
        under(`${name}, p99`, quantile(times, 0.99), 50, "ms");
    });

export const surrounded = [
    ["A relay that parses nothing, then ours", besideRelay],
    ["Loopback, then another address of the namespace", ownAddress],
    ["Added by a shared store", distantStore],
    ["status --line", statusLine],
];
