// How each peer is started: as its makers advise for production, with one process and its logging turned down.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { key } from "./load.js";
import { options, refuse } from "./options.js";
import { newHome, Program } from "./program.js";

const providerKey = "dummy-provider-key";

const recipes = {
    // With a newer @hono/node-server than peers.txt names, every stream of this version fails.
    portkey: ({ folder, port, url }) => ({
        command: [
            "node",
            `${folder}/node_modules/@portkey-ai/gateway/build/start-server.js`,
            `--port=${port}`,
            "--headless",
        ],
        model: "model-0",
        headers: { "x-portkey-provider": "openai", "x-portkey-custom-host": url },
    }),
    "claude-code-router": ({ folder, port, url }) => ({
        command: ["node", `${folder}/node_modules/@musistudio/claude-code-router/dist/cli.js`, "start"],
        model: "mock,model-0",
        file: ".claude-code-router/config.json",
        settings: {
            PORT: port,
            APIKEY: key,
            LOG: false,
            NON_INTERACTIVE_MODE: true,
            Providers: [
                { name: "mock", api_base_url: `${url}/chat/completions`, api_key: providerKey, models: ["model-0"] },
            ],
            Router: { default: "mock,model-0" },
        },
    }),
    litellm: ({ folder, port, url }) => ({
        command: [
            `${folder}/bin/litellm`,
            "--config=config.yaml",
            "--host=127.0.0.1",
            `--port=${port}`,
            "--num_workers=1",
        ],
        env: { LITELLM_MODE: "PRODUCTION", LITELLM_LOG: "ERROR", LITELLM_LOCAL_MODEL_COST_MAP: "True" },
        model: "model-0",
        file: "config.yaml",
        settings: {
            model_list: [
                {
                    model_name: "model-0",
                    litellm_params: { model: "openai/model-0", api_base: url, api_key: providerKey },
                },
            ],
            general_settings: { master_key: key },
            litellm_settings: {
                json_logs: true,
                request_timeout: 600,
                use_chat_completions_url_for_anthropic_messages: true,
            },
        },
    }),
    bifrost: ({ folder, port, url }) => ({
        command: [
            ...(options.bifrost ? [options.bifrost] : ["node", `${folder}/node_modules/@maximhq/bifrost/bin.js`]),
            ...["-app-dir", ".", "-host", "127.0.0.1", "-port", String(port), "-log-level", "error"],
        ],
        advice: "Its npm package only downloads the server, which the namespace forbids. BIFROST=FILE names a copy.",
        compiled: true,
        model: "openai/model-0",
        paths: { chat: "/v1/chat/completions", messages: "/anthropic/v1/messages" },
        file: "config.json",
        settings: {
            config_store: { enabled: false },
            providers: {
                openai: {
                    keys: [{ name: "mock", value: providerKey, models: ["*"], weight: 1 }],
                    network_config: { base_url: url.replace(/\/v1$/, "") },
                },
            },
        },
    }),
};

const PATH = `${options.peersFolder}/runtimes/bin:${process.env.PATH}`;

async function waitForPort(program, port) {
    for (const deadline = Date.now() + 180_000; !program.ending && Date.now() < deadline; await pause(100)) {
        const socket = connect(port, "127.0.0.1");
        const accepted = await once(socket, "connect").catch(() => false);
        socket.destroy();
        if (accepted) return;
    }
    throw new Error(program.ending ?? "It did not listen within three minutes");
}

/** A peer that does not run has a `failure`. */
async function startPeer([name, installer, ...packages], port, provider) {
    const pin = packages.join(" with ");
    const folder = join(options.peersFolder, name);
    const peer = { name, pin, port, peer: true, ...recipes[name]({ folder, port, url: provider.url() }) };
    if (!existsSync(join(folder, "complete")))
        return { ...peer, failure: `It did not install: ${readFileSync(`${folder}.log`, "utf8")}` };
    const runtime = installer === "pip" ? `${folder}/bin/python` : "node";
    const version = execFileSync(runtime, ["--version"], { env: { PATH }, encoding: "utf8" }).trim();
    peer.pin =
        name === "bifrost" && options.bifrost ? options.bifrost : `${pin} on ${version.replace(/^v/, "Node.js ")}`;

    const home = newHome(name);
    if (peer.file) {
        mkdirSync(dirname(join(home, peer.file)), { recursive: true });
        writeFileSync(join(home, peer.file), JSON.stringify(peer.settings));
    }
    peer.program = new Program(peer.command, home, { env: { PATH, NODE_ENV: "production", ...peer.env } });
    try {
        await waitForPort(peer.program, port);
        await peer.program.settle();
    } catch (error) {
        peer.failure = [peer.advice, error.message].filter(Boolean).join(" ");
    }
    return peer;
}

const pins = readFileSync(new URL("peers.txt", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
for (const name of options.peers ?? []) {
    if (!Object.hasOwn(recipes, name))
        refuse(`There is no peer “${name}”. PEERS takes none, or some of ${Object.keys(recipes)}.`);
}

export function startPeers(provider) {
    // Every port is free in the benchmark's own namespace.
    const firstPort = 9001;
    const chosen = pins.filter(([name]) => options.peers?.includes(name) ?? true);
    return Promise.all(chosen.map((pin, index) => startPeer(pin, firstPort + index, provider)));
}
