// Writes a SmolLM2 checkpoint (Llama architecture, BF16 safetensors) as GGUF. llama.cpp's own converter is not
// in its binary packages, and needs PyTorch.
// Usage: node convert-model.mjs FOLDER OUTPUT
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder, output] = process.argv.slice(2);
const readJson = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const config = readJson("config.json");
assert.equal(config.model_type, "llama", "Only the Llama architecture can be converted");

const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer);
const u64 = (number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer);
const text = (string) => Buffer.concat([u64(Buffer.byteLength(string)), Buffer.from(string)]);
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 31)]);

// A metadata value is its GGUF type code followed by its bytes.
const integer = (number) => [u32(4), u32(number)];
const real = (number) => [u32(6), Buffer.from(Float32Array.of(number).buffer)];
const boolean = (flag) => [u32(7), Buffer.of(flag ? 1 : 0)];
const string = (value) => [u32(8), text(value)];
const integers = (items) => [u32(9), u32(5), u64(items.length), Buffer.concat(items.map(u32))];
const strings = (items) => [u32(9), u32(8), u64(items.length), Buffer.concat(items.map(text))];

function metadata() {
    const { model, added_tokens: added } = readJson("tokenizer.json");
    const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
    const control = new Set(added.filter((token) => token.special).map((token) => token.id));
    return {
        "general.architecture": string("llama"),
        "llama.context_length": integer(config.max_position_embeddings),
        "llama.embedding_length": integer(config.hidden_size),
        "llama.feed_forward_length": integer(config.intermediate_size),
        "llama.block_count": integer(config.num_hidden_layers),
        "llama.attention.head_count": integer(config.num_attention_heads),
        "llama.attention.head_count_kv": integer(config.num_key_value_heads),
        "llama.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
        "llama.rope.freq_base": real(config.rope_theta),
        "tokenizer.ggml.model": string("gpt2"),
        "tokenizer.ggml.pre": string("smollm"),
        "tokenizer.ggml.tokens": strings(tokens),
        "tokenizer.ggml.token_type": integers(tokens.map((_, id) => (control.has(id) ? 3 : 1))),
        "tokenizer.ggml.merges": strings(model.merges.map((pair) => [pair].flat().join(" "))),
        "tokenizer.ggml.bos_token_id": integer(config.bos_token_id),
        "tokenizer.ggml.eos_token_id": integer(config.eos_token_id),
        "tokenizer.ggml.add_bos_token": boolean(false),
        "tokenizer.chat_template": string(readJson("tokenizer_config.json").chat_template),
    };
}

const ggufNames = [
    ["model.embed_tokens", "token_embd"],
    ["model.norm", "output_norm"],
    ["model.layers", "blk"],
    ["input_layernorm", "attn_norm"],
    ["post_attention_layernorm", "ffn_norm"],
    ["self_attn.o_proj", "attn_output"],
    [/self_attn\.(\w)_proj/, "attn_$1"],
    [/mlp\.(\w+)_proj/, "ffn_$1"],
];

// The checkpoint keeps each head's rotary pairs in two halves; llama.cpp wants them side by side.
function interleaved(bytes, [rows, columns]) {
    const head = config.hidden_size / config.num_attention_heads;
    const source = (row) => row - (row % head) + ((row % head) >> 1) + (row % 2) * (head / 2);
    const rowAt = (row) => bytes.subarray(row * columns * 2, (row + 1) * columns * 2);
    return Buffer.concat(Array.from({ length: rows }, (_, row) => rowAt(source(row))));
}

const widened = (bytes) =>
    Buffer.from(Uint32Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readUInt16LE(at * 2) << 16).buffer);

function tensors() {
    const file = readFileSync(join(folder, "model.safetensors"));
    const start = 8 + Number(file.readBigUInt64LE(0));
    const entries = Object.entries(JSON.parse(file.subarray(8, start))).filter(([, entry]) => entry.shape);
    return entries.map(([original, { dtype, shape, data_offsets: offsets }]) => {
        assert.equal(dtype, "BF16");
        const name = ggufNames.reduce((name, [from, to]) => name.replace(from, to), original);
        const bytes = file.subarray(start + offsets[0], start + offsets[1]);
        const [f32, bf16] = [0, 30];
        if (shape.length === 1) return { name, shape, type: f32, data: padded(widened(bytes)) };
        return { name, shape, type: bf16, data: padded(/attn_[qk]\./.test(name) ? interleaved(bytes, shape) : bytes) };
    });
}

const [values, weights] = [Object.entries(metadata()), tensors()];
const head = [Buffer.from("GGUF"), u32(3), u64(weights.length), u64(values.length)];
for (const [key, value] of values) head.push(text(key), ...value);
let offset = 0;
for (const { name, shape, type, data } of weights) {
    head.push(text(name), u32(shape.length), ...shape.map(u64).reverse(), u32(type), u64(offset));
    offset += data.length;
}
writeFileSync(output, Buffer.concat([padded(Buffer.concat(head)), ...weights.map(({ data }) => data)]));
