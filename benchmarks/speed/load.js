// The requests of the benchmark, and the timing of them through the `wire` program.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { options } from "./options.js";
import { newHome, Program } from "./program.js";

export const key = "sk-dummy-key-for-the-benchmark";
export const protocols = { chat: "Chat to Chat", messages: "Messages to Chat" };
const paths = { chat: "/v1/chat/completions", messages: "/v1/messages" };
const usualRequest = { protocol: "chat", kilobytes: 1, tokens: 20, gapMicroseconds: 0, stream: false, fused: false };

/** This program's own sources in pieces of 1 KB, with three dummy secrets. Repeated lines would flatter a search. */
function realCodeParts(count) {
    const folder = new URL("../../core/agents/", import.meta.url);
    const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".cpp"));
    const text = sources
        .sort()
        .map((name) => readFileSync(new URL(name, folder), "utf8"))
        .join("");
    const parts = Array.from({ length: count }, (_, index) => text.slice(index * 930, (index + 1) * 930));
    const dummy = "Dummy0".repeat(6);
    parts[count >> 1] +=
        `\nDB_PASSWORD=${"dummy"}2xyz\nGITHUB=ghp_${dummy}\nURL=postgres://app:${"dummy"}3abc@db/app\n`;
    return parts;
}

/** Messages of code, of 1 KB each as JSON, as an agent sends them. The last one scripts the provider's reply. */
function conversation({ kilobytes, tokens, gapMicroseconds, realCode }) {
    const parts = realCode ? realCodeParts(kilobytes) : [];
    const code = '    if (name == "value")\n        return items.at(index);\n'.repeat(16);
    const messages = Array.from({ length: kilobytes }, (_, index) => ({
        role: index === 0 || (kilobytes - index) % 2 ? "user" : "assistant",
        content: `// Part ${index}\n${parts[index] ?? code}`,
    }));
    messages.at(-1).content += `[[tokens=${tokens} gap_us=${gapMicroseconds}]] [[serial${"0".repeat(19)}]]`;
    return messages;
}

function requestBytes(target, request) {
    const model = request.fused ? "fusion-fast" : (request.model ?? target.model);
    const body = JSON.stringify({ model, max_tokens: 32_000, stream: request.stream, messages: conversation(request) });
    const headers = {
        host: `127.0.0.1:${target.port}`,
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        "content-length": Buffer.byteLength(body),
        ...(request.protocol === "messages" && { "anthropic-version": "2023-06-01" }),
        ...target.headers,
    };
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    return `POST ${(target.paths ?? paths)[request.protocol]} HTTP/1.1\r\n${lines.join("")}\r\n${body}`;
}

/** Gives the Timings of wire/load.h, in milliseconds. */
export async function load(target, changes, { connections = 1, requests = 1e9, milliseconds = 1e9 }) {
    const request = { ...usualRequest, ...changes };
    const args = ["load", target.port, connections, requests, milliseconds, request.tokens].map(String);
    const running = promisify(execFile)(options.wire, args, { maxBuffer: 2 ** 30 });
    running.child.stdin.end(requestBytes(target, request));
    const { stdout, stderr } = await running.catch((error) => {
        throw new Error(target.program.ending ?? error.stderr);
    });
    const timings = { ...JSON.parse(stdout), firstFailure: stderr };
    target.answered = (target.answered ?? 0) + timings.replies.length;
    return timings;
}

/** The same, but one failed request fails it. */
export async function faultlessLoad(target, request, limits) {
    const timings = await load(target, request, limits);
    if (timings.failures > 0) throw new Error(timings.firstFailure);
    return timings;
}

/**
 * Gives each entry, a target and its request, one turn a round, in rotating order, after a turn that warms it up.
 * A turn starts only when the last one's target is idle again. The result holds each entry's turns, or, for
 * a peer that failed, the Error.
 */
export async function interleave(entries, limits, rounds = options.rounds) {
    const results = entries.map(() => []);
    for (let round = 0; round <= rounds; round++) {
        for (let place = 0; place < entries.length; place++) {
            const index = (place + round) % entries.length;
            const [target, request] = entries[index];
            if (results[index] instanceof Error) continue;
            try {
                const timings = await faultlessLoad(target, request, limits);
                timings.afterwards = await target.program.settle();
                if (round > 0) results[index].push(timings);
            } catch (error) {
                if (!target.peer) throw error;
                results[index] = error;
            }
        }
    }
    return results;
}

export function quantile(numbers, share) {
    return Float64Array.from(numbers).sort()[Math.ceil(share * numbers.length) - 1];
}

export const samples = (turns, kind = "replies") => turns.flatMap((turn) => turn[kind]);
export const median = (turns, kind) => quantile(samples(turns, kind), 0.5);
export const oneAtATime = { requests: 100, milliseconds: 1000 };
/** The gap is wide enough that a slow first token does not hold up the second. */
export const slowStream = { stream: true, tokens: 4, gapMicroseconds: 30_000 };

/** One of the servers of the `wire` program. */
export async function startWire(...words) {
    const program = new Program([options.wire, ...words.map(String)], newHome(words[0]), { piped: true });
    return { program, port: Number(await program.firstLine()), model: "model-0" };
}

/** The mock, which is also the target of the direct calls. */
export async function startProvider() {
    const provider = await startWire("provide");
    return { ...provider, url: (models = 5, host = "127.0.0.1") => `http://${host}:${provider.port}/${models}/v1` };
}

/** The same exchange without a gateway. */
export const direct = (provider, request) => [provider, { ...request, protocol: "chat", fused: false }];

/** The time that each entry adds. A fused request waits for two calls in a row: its slowest worker and its judge. */
export async function addedTimes(provider, entries) {
    const results = await interleave(
        [...entries, ...entries.map(([, request]) => direct(provider, request))],
        oneAtATime,
    );
    return entries.map(
        ([, { fused }], index) => median(results[index]) - (fused ? 2 : 1) * median(results[entries.length + index]),
    );
}
