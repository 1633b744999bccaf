// The measures that set our gateway against its peers.
import { watchingHost } from "./host.js";
import { direct, interleave, median, oneAtATime, protocols, quantile, samples, slowStream } from "./load.js";
import { options } from "./options.js";
import { withOurs } from "./ours.js";
import { startPeers } from "./peers.js";
import { sum } from "./program.js";
import { brief, note, shown, Table, verdict } from "./report.js";

const failed = (result) => result instanceof Error;

class Contest {
    constructor(provider, ours, peers) {
        this.provider = provider;
        this.gateways = [ours, ...peers];
        const names = Object.fromEntries(this.gateways.map(({ name }) => [name, Math.max(name.length, 10)]));
        this.table = new Table({ Measure: 54, direct: 10, ...names, Target: 20, Verdict: 7 });
    }

    /** Gives the direct call's turns, and then each gateway's. */
    async run(request, limits, rounds) {
        const entries = [direct(this.provider, request), ...this.gateways.map((gateway) => [gateway, request])];
        const [alone, ...results] = await interleave(entries, limits, rounds);
        for (const [index, result] of results.entries()) {
            const kind = `${protocols[request.protocol]}${request.stream ? ", streamed" : ""}`;
            if (failed(result)) note(`${this.gateways[index].name} failed ${kind}. ${brief(result.message)}`);
        }
        return [alone, results];
    }

    /** Ours must be `factor` times as good as the best Node or Python peer, and better than a compiled one. */
    row(name, { unit, alone, results, figure, factor, higherIsBetter }) {
        const figures = results.map((result) => (failed(result) ? undefined : figure(result)));
        const bounds = this.gateways.flatMap(({ peer, compiled }, index) => {
            const margin = compiled ? 1 : factor;
            return peer && figures[index] !== undefined
                ? [figures[index] * (higherIsBetter ? margin : 1 / margin)]
                : [];
        });
        const bound = higherIsBetter ? Math.max(...bounds) : Math.min(...bounds);
        const judged = factor && bounds.length > 0;
        this.table.row(
            name,
            alone === undefined ? "" : shown(alone, unit),
            ...figures.map((value) => (value === undefined ? "failed" : shown(value, unit))),
            judged
                ? `${higherIsBetter ? "at least" : "at most"} ${shown(bound, unit)}`
                : factor
                  ? "no peer to compare"
                  : "",
            judged ? verdict(higherIsBetter ? figures[0] >= bound : figures[0] <= bound) : "",
        );
    }

    addedTime(name, [directTurns, results], kind) {
        const alone = median(directTurns, kind);
        for (const [label, share] of Object.entries({ median: 0.5, p99: 0.99 })) {
            const figure = (turns) => quantile(samples(turns, kind), share) - alone;
            const directFigure = quantile(samples(directTurns, kind), share);
            this.row(`${name}, ${label}`, { unit: "ms", alone: directFigure, results, figure, factor: 3 });
        }
        const few = results.flatMap((turns, index) => {
            const count = failed(turns) ? undefined : samples(turns, kind).length;
            return count < 100 ? [`${this.gateways[index].name} ${count}`] : [];
        });
        if (few.length > 0) note(`${name}: too few calls for a p99, so it is the slowest (${few.join(", ")}).`);
    }
}

const requestTime = (kilobytes, protocol) => async (contest, name) =>
    contest.addedTime(name, await contest.run({ kilobytes, protocol }, oneAtATime), "replies");

const tokenTime = (protocol) => async (contest) => {
    const outcome = await contest.run({ ...slowStream, protocol }, { requests: 20 });
    contest.addedTime(`First token, ${protocols[protocol]}`, outcome, "firstTokens");
    contest.addedTime(`Later tokens, ${protocols[protocol]}`, outcome, "laterTokens");
};

const throughput = (protocol) => async (contest, name) => {
    const limits = { connections: 100, milliseconds: 2000 };
    const [alone, results] = await contest.run({ protocol }, limits, Math.ceil(options.rounds / 3));
    // The clock runs until the gateway is idle, so that records which are still to be written count.
    const figure = (turns) => (1000 * samples(turns).length) / sum(turns.map((turn) => turn.elapsed + turn.afterwards));
    contest.row(name, { unit: "", alone: figure(alone), results, figure, factor: 3, higherIsBetter: true });
};

async function memory(contest, name) {
    if (!contest.gateways.every((gateway) => gateway.answered > 1))
        await contest.run({ protocol: "messages" }, { connections: 100, milliseconds: 2000 }, 1);
    const results = contest.gateways.map(({ program, answered }) =>
        program.ending || !answered ? new Error() : program.memory() / 1024,
    );
    contest.row(name, { unit: "MB", results, figure: (megabytes) => megabytes, factor: 2 });
}

const inEachProtocol = (name, measure) =>
    Object.entries(protocols).map(([key, label]) => [`${name}, ${label}`, measure(key)]);

export const contests = [
    ...[1, 100, 400].flatMap((size) =>
        inEachProtocol(`Request of ${size} KB`, (protocol) => requestTime(size, protocol)),
    ),
    ...inEachProtocol("First and later tokens", tokenTime),
    ...inEachProtocol("Requests a second at 100 connections", throughput),
    ["Memory after the load", memory],
];

export async function runContests(provider, chosen) {
    const peers = await startPeers(provider);
    for (const { name, pin, failure } of peers)
        console.log(`- ${name}: ${pin}${failure ? `, did not run. ${brief(failure)}` : ""}`);
    const running = peers.filter((peer) => !peer.failure);
    await withOurs(provider, async (ours) => {
        const contest = new Contest(provider, ours, running);
        for (const [name, measure] of chosen) await watchingHost(name, () => measure(contest, name));
        await ours.program.stop();
        note(
            `Ours answered ${ours.answered} requests beside its peers, and held ${ours.recordedRuns()} whole records.`,
        );
    });
    await Promise.all(running.map((peer) => peer.program.stop()));
}
