// The program under test, with its default settings and limits that the load never reaches.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { faultlessLoad, key } from "./load.js";
import { options } from "./options.js";
import { newHome, Program } from "./program.js";

export class Ours {
    name = "ours";
    model = "fusion-single";

    /** `models` is how many the provider lists, and `modelsDown` how many a second one, whose calls all fail. */
    constructor(provider, { models, modelsDown, host, budget, privacy }) {
        this.home = newHome("ours");
        const urls = {
            mock: provider.url(models, host),
            ...(modelsDown && { down: provider.url(`${modelsDown}/down`) }),
        };
        const settings = {
            server: { port: 0, api_key: key },
            providers: Object.entries(urls).map(([name, url]) => ({
                name,
                base_url: url,
                api_key: "dummy-provider-key",
            })),
            budget: { hourly_call_limit: 1e9, daily_call_limit: 1e9, daily_cost_limit: 1e6, ...budget },
            privacy,
        };
        writeFileSync(join(this.home, "config.yaml"), JSON.stringify(settings));
    }

    /** Gives the milliseconds from the launch to listening, and to the first answer. */
    async start() {
        const start = performance.now();
        const command = [...options.command, "serve", "--config", "config.yaml", "--data-dir", "data"];
        this.program = new Program(command, this.home, { piped: true });
        const line = await this.program.firstLine();
        const listening = performance.now() - start;
        this.port = Number(line.match(/^Listening on http:.*:(\d+)$/)?.[1]);
        if (!this.port) throw new Error(`Expected “Listening on …”, not “${line}”`);
        await faultlessLoad(this, {}, { requests: 1 });
        const answering = performance.now() - start;
        await this.program.settle();
        return { listening, answering };
    }

    recordedRuns() {
        const runs = join(this.home, "data/runs");
        const folders = readdirSync(runs).flatMap((day) =>
            readdirSync(join(runs, day)).map((id) => join(runs, day, id)),
        );
        return folders.filter((folder) => existsSync(join(folder, "final.md"))).length;
    }
}

/** Runs `work` on new gateways, one for each variant, and then removes them. */
export async function withOurs(provider, work, variants = [{}]) {
    const gateways = variants.map((variant) => new Ours(provider, variant));
    for (const gateway of gateways) await gateway.start();
    const result = await work(...gateways);
    for (const gateway of gateways) {
        await gateway.program.stop();
        rmSync(gateway.home, { recursive: true });
    }
    return result;
}
