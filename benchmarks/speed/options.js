// What `make bench` was asked for.
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { resolve } from "node:path";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run the benchmark through make, which isolates it");

export function refuse(message) {
    console.error(message);
    process.exit(2);
}

function pattern(text) {
    try {
        return new RegExp(text, "i");
    } catch (error) {
        return refuse(`ONLY takes a regular expression. ${error.message}`);
    }
}

const { env } = process;
export const options = {
    wire: resolve(env.WIRE),
    command: [...env.UNDER.split(" ").filter(Boolean), resolve(env.PROGRAM)],
    tools: env.TOOLS || "/usr/bin",
    peersFolder: env.PEERS_FOLDER,
    peers: env.PEERS ? env.PEERS.split(",").filter((name) => name !== "none") : undefined,
    bifrost: env.BIFROST && resolve(env.BIFROST),
    only: pattern(env.ONLY),
    rounds: Number(env.ROUNDS || 10),
};

if (!Number.isInteger(options.rounds) || options.rounds < 1) refuse(`ROUNDS takes a count, not “${env.ROUNDS}”.`);
