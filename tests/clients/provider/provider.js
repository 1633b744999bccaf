// A scripted provider that speaks all three protocols. It shares no code with the gateway, and refuses what real
// providers refuse: a tool call without its result, and one that comes back without the reasoning behind it.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as chat from "./chat.js";
import * as messages from "./messages.js";
import * as responses from "./responses.js";

const wires = { openai: chat, anthropic: messages, responses };
const paths = { openai: "/v1/chat/completions", anthropic: "/v1/messages", responses: "/v1/responses" };

export const protocols = Object.keys(wires);
export const workers = ["architect", "implementer", "critic"];
/** What a script returns to say that the request does not fit. */
export const overflow = Symbol("overflow");
export const adviceOf = (worker) => `Advice ${worker.length * 1111}: mind the details.`;

function faultIn(events) {
    const waiting = new Set();
    for (const { call, proof, result, role } of events) {
        if (call && proof !== `proof-${call.match(/reply\d+/)}`) return `${call} lacks its reasoning`;
        if (call) waiting.add(call);
        if (result && !waiting.delete(result)) return `${result} answers no call`;
        if (role && role !== "assistant" && waiting.size) break;
    }
    return waiting.size ? `${[...waiting]} has no result` : undefined;
}

/**
 * Each role has a model of its name. Workers say what `advise(request)` gives; for the others, `script(request)`
 * returns `{ text, calls: [{ name, input }], tokens, cached, breaksOff }` or `overflow`.
 */
export async function startProvider(test, protocol, script, advise = ({ model }) => adviceOf(model)) {
    const wire = wires[protocol];
    const provider = { protocol, requests: [], faults: [] };

    function answer(body, response) {
        const request = { model: body.model, body, ...wire.read(body) };
        const id = `reply${provider.requests.push(request)}`;
        const fault = faultIn(request.events);
        if (fault) throw new Error(fault);
        const reply = workers.includes(body.model) ? { text: advise(request) } : script(request);
        if (reply === overflow) return refuse(response, wire.overflow);

        const calls = (reply.calls ?? []).map(({ name, input }, index) => {
            const offered = request.tools.find((tool) => tool === name || tool.endsWith(`__${name}`));
            if (!offered) throw new Error(`${name} is not among the tools ${request.tools}`);
            return { id: `${id}x${index}`, name: offered, json: JSON.stringify(input) };
        });
        const tokens = reply.tokens ?? JSON.stringify(body).length >> 2;
        const whole = { id, model: body.model, proof: `proof-${id}`, text: reply.text ?? "", calls, tokens };
        response.writeHead(200, { "content-type": "text/event-stream" });
        const events = [...wire.stream({ ...whole, cached: reply.cached }, body)];
        for (const event of reply.breaksOff ? events.slice(0, -3) : events) {
            const data = typeof event === "string" ? event : JSON.stringify(event);
            response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
        }
        response.end();
    }

    const server = createServer(async (request, response) => {
        if (request.url.split("?")[0] !== paths[protocol]) return response.writeHead(404).end();
        try {
            answer(await json(request), response);
        } catch (error) {
            provider.faults.push(error.message);
            refuse(response, wire.failure(error.message));
        }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => server.close().closeAllConnections());
    provider.url = `http://127.0.0.1:${server.address().port}/v1`;
    return provider;
}

function refuse(response, body) {
    response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(body));
}
