// A program that the benchmark started, and what Linux says about it and its children.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

export const newHome = (name) => mkdtempSync(join(tmpdir(), `${name}-`));

/** A process or a thread can end between being listed and being read. */
function unlessGone(read, otherwise) {
    try {
        return read();
    } catch (error) {
        if (error.code === "ENOENT" || error.code === "ESRCH") return otherwise;
        throw error;
    }
}

const procFile = (path) => unlessGone(() => readFileSync(`/proc/${path}`, "utf8"), "");
const statFields = (path) => procFile(`${path}/stat`).split(") ").at(-1).split(" ");
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export class Program {
    /** With `piped`, firstLine() reads the standard output. Otherwise it goes to the log. */
    constructor([program, ...args], home, { env, piped } = {}) {
        this.logFile = join(home, "output.log");
        const log = openSync(this.logFile, "w");
        this.child = spawn(program, args, {
            cwd: home,
            detached: true,
            stdio: ["ignore", piped ? "pipe" : log, log],
            env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", ...env },
        });
        this.ended = once(this.child, "exit").then(
            ([status, signal]) => {
                this.ending = `It ended with ${signal ?? `status ${status}`}: ${readFileSync(this.logFile, "utf8")}`;
            },
            (error) => {
                this.ending = error.message;
            },
        );
    }

    async firstLine() {
        for await (const line of createInterface(this.child.stdout)) return line;
        await this.ended;
        throw new Error(this.ending);
    }

    async stop() {
        if (!this.ending) process.kill(-this.child.pid);
        await this.ended;
    }

    #processes() {
        return readdirSync("/proc").filter((id) => /^\d+$/.test(id) && Number(statFields(id)[2]) === this.child.pid);
    }

    /** In kilobytes: "Pss" from smaps_rollup, or "VmHWM" from status. */
    memory(field = "Pss") {
        const file = field === "Pss" ? "smaps_rollup" : "status";
        const figure = (id) => Number(procFile(`${id}/${file}`).match(`\n${field}:\\s*(\\d+)`)?.[1] ?? 0);
        return sum(this.#processes().map(figure));
    }

    /** The start may have needed more than it holds now. Gives the kilobytes from which the peak counts again. */
    resetPeakMemory() {
        for (const id of this.#processes()) writeFileSync(`/proc/${id}/clear_refs`, "5");
        return this.memory("VmHWM");
    }

    /** Waits until the work that it put off is done, and gives the milliseconds that this took. */
    async settle() {
        const [step, limit, idleNanoseconds] = [10, 120_000, 500_000];
        const processes = this.#processes();
        const threadsOf = (id) => unlessGone(() => readdirSync(`/proc/${id}/task`), []).map((t) => `${id}/task/${t}`);
        const start = performance.now();
        for (let before = Number.NaN, lastLook = start; ; await pause(step)) {
            const threads = processes.flatMap(threadsOf);
            const used = sum(threads.map((thread) => Number(procFile(`${thread}/schedstat`).split(" ")[0])));
            const busy = threads.some((thread) => ["R", "D"].includes(statFields(thread)[0]));
            if ((!busy && Math.abs(used - before) < idleNanoseconds) || lastLook - start > limit)
                return lastLook - start;
            [before, lastLook] = [used, performance.now()];
        }
    }
}
