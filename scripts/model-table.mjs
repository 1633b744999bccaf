// Writes resources/model_table.json from a copy of the models.dev catalogue, https://models.dev/api.json.
// Usage: node scripts/model-table.mjs API_JSON YYYY-MM-DD     (the day on which the copy was made)
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const [file, date] = process.argv.slice(2);
assert(file && /^\d{4}-\d\d-\d\d$/.test(date), "Usage: node scripts/model-table.mjs API_JSON YYYY-MM-DD");
const resource = (name) => new URL(`../resources/${name}`, import.meta.url);
const catalogue = JSON.parse(readFileSync(file, "utf8"));
const presets = JSON.parse(readFileSync(resource("model_facts.json"), "utf8")).catalogue_providers;

function rareFacts({ cost, limit, experimental }) {
    const facts = limit?.input > 0 && limit.input < limit.context ? { "input limit": limit.input } : {};
    for (const mode of Object.values(experimental?.modes ?? {})) {
        const tier = mode.provider?.body?.service_tier ?? mode.provider?.body?.speed;
        if (tier && mode.cost?.output > 0 && cost?.output > 0) {
            const factor = Number((mode.cost.output / cost.output).toFixed(4));
            facts["service tiers"] = { ...facts["service tiers"], [tier]: factor };
        }
    }
    return Object.keys(facts).length > 0 ? [facts] : [];
}

function row({ cost, limit, experimental, modalities, tool_call: tools, release_date: released, status }) {
    const flags = {
        c: modalities?.output?.includes("text"),
        t: tools,
        v: modalities?.input?.includes("image"),
        d: status === "deprecated",
    };
    const letters = Object.keys(flags).filter((letter) => flags[letter]);
    const prices = (tier) => [tier?.input, tier?.output, tier?.cache_read];
    const tiers = (cost?.tiers ?? []).flatMap((tier) => [tier.tier?.size, ...prices(tier)]);
    const rare = rareFacts({ cost, limit, experimental });
    return [...prices(cost), limit?.context, limit?.output, released, letters.join(""), ...tiers, ...rare];
}

function section(provider) {
    const { models } = catalogue[provider];
    const line = (id) => `      ${JSON.stringify(id)}: ${JSON.stringify(row(models[id]))}`;
    return `    "${provider}": {\n${Object.keys(models).sort().map(line).join(",\n")}\n    }`;
}

const providers = [...new Set(Object.values(presets).flat())].filter((name) => catalogue[name]?.models).sort();
assert(providers.length > 0, `${file} holds none of the presets' providers`);
writeFileSync(
    resource("model_table.json"),
    `{
  "credit": "Figures from models.dev. MIT licence, Copyright (c) 2025 models.dev. Written by scripts/model-table.mjs.",
  "date": "${date}",
  "columns": ["input", "output", "cached input", "context", "output limit", "released", "flags"],
  "columns for each tier": ["prompts longer than", "input", "output", "cached input"],
  "last column, if an object": {"input limit": "in tokens", "service tiers": "by how much each multiplies the price"},
  "flags": {"c": "writes text", "t": "calls tools", "v": "sees images", "d": "deprecated"},
  "providers": {
${providers.map(section).join(",\n")}
  }
}
`,
);
