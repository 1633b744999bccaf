// A configuration whose advisers write for a while, for the tests of `fusion-gateway mcp`.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { newFolder } from "./programs.js";
import { adviceOf, workers } from "./provider/provider.js";

/** No gateway is started. `places` are the options that name its files. */
export async function startSlowPanel(test, seconds) {
    const panel = { requests: [], folder: newFolder("gateway") };
    const server = createServer(async (request, response) => {
        const body = await json(request);
        panel.requests.push({
            model: body.model,
            question: body.messages.at(-1).content,
            closed: once(response, "close"),
        });
        const send = (delta, finish_reason = null) =>
            response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
        response.writeHead(200, { "content-type": "text/event-stream" });
        for (let second = 0; second < seconds && !response.destroyed; ++second) {
            send({ reasoning_content: "Hm. " });
            await setTimeout(1000);
        }
        // Long enough for a host that shortens results to lose the middle answer.
        send({ content: `${adviceOf(body.model)}\n${"And so on. ".repeat(800)}` }, "stop");
        response.end("data: [DONE]\n\n");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => server.close().closeAllConnections());

    const roles = [...workers, "judge"];
    const base_url = `http://127.0.0.1:${server.address().port}/v1`;
    const settings = {
        providers: [{ name: "slow", base_url, api_key: "dummy", models: roles }],
        roles: Object.fromEntries(roles.map((role) => [role, { model: `slow/${role}` }])),
    };
    const config = join(panel.folder, "config.yaml");
    writeFileSync(config, JSON.stringify(settings));
    panel.places = ["--config", config, "--data-dir", panel.folder];
    return panel;
}
