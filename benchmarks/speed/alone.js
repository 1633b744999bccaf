// The measures whose targets need no peer. Each has gateways of its own.
import { setTimeout as pause } from "node:timers/promises";
import { addedTimes, faultlessLoad, interleave, load, median, protocols, samples } from "./load.js";
import { options } from "./options.js";
import { withOurs } from "./ours.js";
import { brief, note, shown, verdict } from "./report.js";
import { atMostTimes, table, under } from "./targets.js";

/** The gateway gives back freed memory after five seconds without a request. */
const untilIdle = 6000;
const tenfold = (...row) => atMostTimes(10, ...row);

/** The median times to listening and to the first answer. The gateway is left running. */
async function launchTimes(ours) {
    const launches = [];
    for (let round = 0; round < options.rounds; round++) {
        await ours.program.stop();
        launches.push(await ours.start());
    }
    return { listening: median(launches, "listening"), answering: median(launches, "answering") };
}

const fusedTime = (provider, name) =>
    withOurs(provider, async (ours) => {
        const sizes = [1, 100];
        const times = await addedTimes(
            provider,
            sizes.map((kilobytes) => [ours, { kilobytes, fused: true, stream: true }]),
        );
        for (const [index, size] of sizes.entries()) under(`${name}, ${size} KB, median`, times[index], 5, "ms");
    });

/** Both gateways take turns, so that the machine's drift falls on them alike. */
async function safetyCost(provider, name) {
    const measure = async (off, on) => {
        for (const fused of [false, true]) {
            const request = { kilobytes: 100, fused, realCode: true };
            const [before, after] = await addedTimes(
                provider,
                [off, on].map((ours) => [ours, request]),
            );
            const percent = (after / before - 1) * 100;
            const figures = `${shown(before, "ms")} to ${shown(after, "ms")}: ${percent.toFixed(0)}%`;
            table.row(
                `${name}, 100 KB, ${fused ? "fused" : "one model"}`,
                figures,
                "at most 20%",
                verdict(percent <= 20),
            );
        }
    };
    await withOurs(provider, measure, [
        { privacy: { mask_secrets: false }, budget: { daily_cost_limit: undefined } },
        {},
    ]);
}

const slowStreams = (provider, name) =>
    withOurs(provider, async (ours) => {
        const streams = 500;
        const idle = ours.program.memory();
        let peak = idle;
        const watch = setInterval(() => {
            peak = Math.max(peak, ours.program.memory());
        }, 250);
        const request = { stream: true, tokens: 50, gapMicroseconds: 100_000 };
        const { replies, mostStreams, firstFailure } = await load(ours, request, {
            connections: streams,
            requests: streams,
        });
        clearInterval(watch);
        if (firstFailure) note(`A slow stream failed. ${brief(firstFailure)}`);
        const whole = replies.length === streams && mostStreams === streams;
        table.row(name, `${replies.length} complete, ${mostStreams} at once`, "all", verdict(whole));
        under(`${name}, memory for each`, (peak - idle) / streams, 200, "KB");
    });

const tenfoldBody = (protocol) => async (provider, name) => {
    const requests = [400, 4000].map((kilobytes) => ({ kilobytes, protocol }));
    const entries = (ours) => requests.map((request) => [ours, request]);
    tenfold(`${name}: 400 KB to 4 MB, time`, await withOurs(provider, (ours) => addedTimes(provider, entries(ours))));
    const peaks = [];
    for (const request of requests) {
        await withOurs(provider, async (ours) => {
            await pause(untilIdle);
            const idle = ours.program.resetPeakMemory();
            await interleave([[ours, request]], { requests: 1 });
            peaks.push((ours.program.memory("VmHWM") - idle) / 1024);
        });
    }
    tenfold(`${name}: 400 KB to 4 MB, peak memory`, peaks, "MB");
};

const tenfoldAnswer = (provider, name) =>
    withOurs(provider, async (ours) => {
        for (const fused of [false, true]) {
            const entries = [500, 5000].map((tokens) => [ours, { tokens, fused, stream: true }]);
            tenfold(
                `${name}: 500 to 5,000 tokens, ${fused ? "fused" : "one model"}`,
                await addedTimes(provider, entries),
            );
        }
    });

/** With `down`, the models are those of a second provider, which has failed. */
const manyModels = (down) => async (provider, name) => {
    const measure = async (few, many) => {
        for (const ours of down ? [few, many] : []) {
            for (const model of ["down/model-0", "down/model-1"]) await load(ours, { model }, { requests: 1 });
        }
        for (const fused of [false, true]) {
            const times = await addedTimes(
                provider,
                [few, many].map((ours) => [ours, { fused }]),
            );
            atMostTimes(1.2, `${name}, ${fused ? "fused" : "one-model"} request`, times);
        }
    };
    const variants = [10, 10_000].map((count) => (down ? { modelsDown: count } : { models: count }));
    await withOurs(provider, measure, variants);
};

async function tenfoldModels(provider, name) {
    const measure = async (few, many) => {
        const launches = [await launchTimes(few), await launchTimes(many)];
        tenfold(`${name}: 1,000 to 10,000, launch to first answer`, samples(launches, "answering"));
    };
    await withOurs(provider, measure, [{ models: 1000 }, { models: 10_000 }]);
}

const idleMemory = (provider, name) =>
    withOurs(provider, async (ours) => {
        await pause(untilIdle);
        under(`${name}, proportional set size`, ours.program.memory() / 1024, 30, "MB");
        table.row(`${name}, resident`, shown(ours.program.memory("VmRSS") / 1024, "MB"));
        const data = () => shown(ours.program.memory("RssAnon") / 1024, "MB");
        table.row(`${name}, data`, data());
        await faultlessLoad(ours, { kilobytes: 4000 }, { connections: 4, requests: 8 });
        await pause(untilIdle);
        table.row(`${name}, data after requests of 4 MB`, data());
    });

/** Real requests make the history. They name a real model, whose records are small enough for the size limit. */
async function storeRuns(ours, count) {
    while (ours.answered < count) {
        const limits = { connections: 20, requests: Math.min(count - ours.answered, 2500) };
        await faultlessLoad(ours, { model: "mock/model-0" }, limits);
        await ours.program.settle();
    }
    await ours.program.stop();
    if (ours.recordedRuns() < count) throw new Error(`Only ${ours.recordedRuns()} of ${count} runs were stored`);
}

async function history(provider) {
    const measure = async (short, long) => {
        await storeRuns(short, 5000);
        await storeRuns(long, 50_000);
        const launches = [await launchTimes(short), await launchTimes(long)];
        under("Launch to listening, 50,000 runs and 1,000 models, median", launches[1].listening, 200, "ms");
        const name = "Ten times the history: 5,000 to 50,000 runs";
        tenfold(`${name}, launch to first answer`, samples(launches, "answering"));
        tenfold(
            `${name}, one-model request`,
            await addedTimes(
                provider,
                [short, long].map((ours) => [ours, {}]),
            ),
        );
    };
    await withOurs(provider, measure, [{ models: 1000 }, { models: 1000 }]);
}

export const solos = [
    ["Fused request, beyond its slowest worker and its judge", fusedTime],
    ["Masking and reserving", safetyCost],
    ["500 slow streams", slowStreams],
    ...Object.entries(protocols).map(([key, label]) => [`Ten times the body, ${label}`, tenfoldBody(key)]),
    ["Ten times the answer", tenfoldAnswer],
    ["From 10 to 10,000 healthy models", manyModels(false)],
    ["From 10 to 10,000 models that are down", manyModels(true)],
    ["Ten times the models", tenfoldModels],
    ["Idle memory", idleMemory],
    ["Launch to listening; ten times the history", history],
];
