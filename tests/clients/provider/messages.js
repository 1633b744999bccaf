// The provider's side of Anthropic Messages.
import { pieces } from "./pieces.js";

const blocksOf = (content = []) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const textOf = (content) =>
    blocksOf(content)
        .map((block) => block.text)
        .join("\n");

export function read(body) {
    // The billing line is not part of what Anthropic caches.
    const system = blocksOf(body.system).filter((block) => !block.text.startsWith("x-anthropic-billing-header:"));
    const messages = [{ role: "system", content: system }, ...body.messages];
    return {
        tools: (body.tools ?? []).map((tool) => tool.name),
        history: messages.flatMap(({ role, content }) => blocksOf(content).map((block) => ({ role, ...block }))),
        events: messages.flatMap(({ role, content }) =>
            blocksOf(content).flatMap((block, _, blocks) => {
                if (block.type === "tool_use") return [{ call: block.id, proof: blocks[0].signature }];
                if (block.type === "tool_result") return [{ result: block.tool_use_id, text: textOf(block.content) }];
                return block.type === "text" ? [{ role, text: block.text }] : [];
            }),
        ),
    };
}

export const failure = (message) => ({ type: "error", error: { type: "invalid_request_error", message } });

export const overflow = failure("prompt is too long: 200900 tokens > 200000 maximum");

export function* stream({ id, model, proof, text, calls, tokens, cached }) {
    let index = 0;
    function* block(start, deltas) {
        yield { type: "content_block_start", index, content_block: start };
        for (const delta of deltas) yield { type: "content_block_delta", index, delta };
        yield { type: "content_block_stop", index: index++ };
    }
    const usage = { input_tokens: tokens, cache_read_input_tokens: cached, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage };
    yield { type: "message_start", message: { ...message, stop_reason: null, stop_sequence: null } };
    yield* block({ type: "thinking", thinking: "", signature: "" }, [
        { type: "thinking_delta", thinking: "Considering." },
        { type: "signature_delta", signature: proof },
    ]);
    if (text) {
        const deltas = pieces(text).map((text) => ({ type: "text_delta", text }));
        yield* block({ type: "text", text: "" }, deltas);
    }
    for (const call of calls) {
        const deltas = pieces(call.json).map((piece) => ({ type: "input_json_delta", partial_json: piece }));
        yield* block({ type: "tool_use", id: `toolu_${call.id}`, name: call.name, input: {} }, deltas);
    }
    const delta = { stop_reason: calls.length ? "tool_use" : "end_turn", stop_sequence: null };
    yield { type: "message_delta", delta, usage: { output_tokens: 20 } };
    yield { type: "message_stop" };
}
