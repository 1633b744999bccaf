// Writes a checkpoint (BF16 safetensors) as GGUF. llama.cpp's own converter is not in its binary packages, and
// needs PyTorch.
// Usage: node convert-model.mjs FOLDER OUTPUT
import assert from "node:assert/strict";
import { appendFileSync, openSync, readdirSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [folder, output] = process.argv.slice(2);
const readJson = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const config = readJson("config.json");

// `splitter` is llama.cpp's name for the way that the tokenizer cuts text into words.
const architecture = {
    llama: { splitter: "smollm", pairsSideBySide: true, secondNorm: "ffn_norm" },
    granite: { splitter: "refact", pairsSideBySide: true, secondNorm: "ffn_norm" },
    olmo2: { splitter: "dbrx", pairsSideBySide: false, secondNorm: "post_attention_norm" },
}[config.model_type];
assert(architecture, "Only SmolLM2, Granite 3 and OLMo 2 can be converted");

const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer);
const u64 = (number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer);
const text = (string) => Buffer.concat([u64(Buffer.byteLength(string)), Buffer.from(string)]);
const padded = (bytes) => (bytes.length % 32 ? Buffer.concat([bytes, Buffer.alloc(-bytes.length & 31)]) : bytes);

// A metadata value is its GGUF type code followed by its bytes.
const integer = (number) => [u32(4), u32(number)];
const real = (number) => [u32(6), Buffer.from(Float32Array.of(number).buffer)];
const boolean = (flag) => [u32(7), Buffer.of(flag ? 1 : 0)];
const string = (value) => [u32(8), text(value)];
const integers = (items) => [u32(9), u32(5), u64(items.length), Buffer.concat(items.map(u32))];
const strings = (items) => [u32(9), u32(8), u64(items.length), Buffer.concat(items.map(text))];

function metadata() {
    const { model, added_tokens: added } = readJson("tokenizer.json");
    const [normal, control, userDefined, unused] = [1, 3, 4, 5];
    const tokens = Array.from({ length: config.vocab_size }, (_, id) => [`[PAD${id}]`, unused]);
    for (const [token, id] of Object.entries(model.vocab)) tokens[id] = [token, normal];
    for (const { id, content, special } of added) tokens[id] = [content, special ? control : userDefined];
    const shape = {
        context_length: integer(config.max_position_embeddings),
        embedding_length: integer(config.hidden_size),
        feed_forward_length: integer(config.intermediate_size),
        block_count: integer(config.num_hidden_layers),
        "attention.head_count": integer(config.num_attention_heads),
        "attention.head_count_kv": integer(config.num_key_value_heads),
        "attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
        "rope.freq_base": real(config.rope_theta),
        ...(config.model_type === "granite" && {
            "attention.scale": real(config.attention_multiplier),
            embedding_scale: real(config.embedding_multiplier),
            residual_scale: real(config.residual_multiplier),
            logit_scale: real(config.logits_scaling),
        }),
    };
    return {
        "general.architecture": string(config.model_type),
        ...Object.fromEntries(Object.entries(shape).map(([key, value]) => [`${config.model_type}.${key}`, value])),
        "tokenizer.ggml.model": string("gpt2"),
        "tokenizer.ggml.pre": string(architecture.splitter),
        "tokenizer.ggml.tokens": strings(tokens.map(([token]) => token)),
        "tokenizer.ggml.token_type": integers(tokens.map(([, type]) => type)),
        "tokenizer.ggml.merges": strings(model.merges.map((pair) => [pair].flat().join(" "))),
        "tokenizer.ggml.bos_token_id": integer(config.bos_token_id ?? config.eos_token_id),
        "tokenizer.ggml.eos_token_id": integer(config.eos_token_id),
        "tokenizer.ggml.add_bos_token": boolean(false),
        "tokenizer.chat_template": string(readJson("tokenizer_config.json").chat_template),
    };
}

const ggufNames = [
    ["model.embed_tokens", "token_embd"],
    ["model.norm", "output_norm"],
    ["lm_head", "output"],
    ["model.layers", "blk"],
    ["input_layernorm", "attn_norm"],
    ["post_attention_layernorm", architecture.secondNorm],
    ["post_feedforward_layernorm", "post_ffw_norm"],
    ["self_attn.o_proj", "attn_output"],
    [/self_attn\.(\w)_proj/, "attn_$1"],
    [/self_attn\.(\w_norm)/, "attn_$1"],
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

function bytesAt(file, position, length) {
    const bytes = Buffer.allocUnsafe(length);
    assert.equal(readSync(file, bytes, { position }), length, `The weights in ${folder} are cut short`);
    return bytes;
}

// A tensor is read only when it is written, since a checkpoint can be larger than the memory.
function tensorsIn(shard) {
    const file = openSync(join(folder, shard));
    const headLength = Number(bytesAt(file, 0, 8).readBigUInt64LE());
    const entries = Object.entries(JSON.parse(bytesAt(file, 8, headLength))).filter(([, entry]) => entry.shape);
    return entries.map(([original, { dtype, shape, data_offsets: offsets }]) => {
        assert.equal(dtype, "BF16");
        const name = ggufNames.reduce((name, [from, to]) => name.replace(from, to), original);
        const size = offsets[1] - offsets[0];
        const read = () => bytesAt(file, 8 + headLength + offsets[0], size);
        const [f32, bf16] = [0, 30];
        if (shape.length === 1) return { name, shape, type: f32, size: size * 2, read: () => widened(read()) };
        const rotary = architecture.pairsSideBySide && /attn_[qk]\./.test(name);
        return { name, shape, type: bf16, size, read: rotary ? () => interleaved(read(), shape) : read };
    });
}

const shards = readdirSync(folder).filter((name) => name.endsWith(".safetensors"));
const [values, weights] = [Object.entries(metadata()), shards.flatMap(tensorsIn)];
const head = [Buffer.from("GGUF"), u32(3), u64(weights.length), u64(values.length)];
for (const [key, value] of values) head.push(text(key), ...value);
let offset = 0;
for (const { name, shape, type, size } of weights) {
    head.push(text(name), u32(shape.length), ...shape.map(u64).reverse(), u32(type), u64(offset));
    offset += size + (-size & 31);
}
writeFileSync(output, padded(Buffer.concat(head)));
for (const { read } of weights) appendFileSync(output, padded(read()));
