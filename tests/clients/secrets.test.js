// The real coding agents edit a file that holds secrets. Only the acting model may see them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { callsTo, mentions } from "./checks.js";
import { startScriptedGateway } from "./programs.js";
import { startProvider, workers } from "./provider/provider.js";

// Put together here, so that no scanner takes this file for a leak.
const password = ["dummy", "2xyz"].join("");
const token = `ghp_${"Dummy0".repeat(6)}`;
const fileText = (name) => `PORT=8080\n${name}=${password}\nGITHUB_TOKEN=${token}\n`;
const placeholderIn = (request) => JSON.stringify(request.body).match(/DB_PASS=(REDACTED_[0-9a-f]{12})/)?.[1];

function assertNoSecretIn(text, place) {
    for (const secret of [password, token]) assert.ok(!text.includes(secret), `${secret} is in ${place}`);
}

/** Workers quote the line as they see it. The judge renames the variable, and spells its value as `spell` says. */
async function rename(t, agent, spell) {
    const desk = newDesk(agent);
    const file = desk.file("settings.conf", fileText("DB_PASS"));
    const edit = (value) => ({ calls: [agent.edit(file, `DB_PASS=${value}`, `DB_PASSWORD=${value}`)] });
    const replies = [
        () => ({ calls: [agent.read(file)] }),
        () => edit(password),
        (request) => edit(spell(request)),
        (request) => ({ text: `Renamed. It is still ${spell(request)}.` }),
    ];
    const script = (request) => (request.model === "judge" ? replies.shift()(request) : { text: "A title" });
    const advise = (request) => `Keep the value in DB_PASS=${placeholderIn(request)} as it is.`;
    const provider = await startProvider(t, "anthropic", script, advise);
    const gateway = await startScriptedGateway(t, provider);
    await desk.connect(gateway);
    const output = await desk.ask("Rename DB_PASS in settings.conf before it goes to production");
    await gateway.stop();

    assert.deepEqual([provider.faults, replies], [[], []]);
    assert.equal(readFileSync(file, "utf8"), fileText("DB_PASSWORD"));
    assert.ok(output.includes(`It is still ${password}.`), output);
    assert.ok(mentions(callsTo(provider, "judge").at(-1), token));
    for (const worker of workers) {
        assert.ok(placeholderIn(callsTo(provider, worker).at(-1)), `The ${worker} did not see the file`);
        assertNoSecretIn(JSON.stringify(callsTo(provider, worker)), `a request to the ${worker}`);
    }
    const files = readdirSync(gateway.folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name));
    for (const path of files) assertNoSecretIn(readFileSync(path, "latin1"), path);
    assert.ok(files.some((path) => readFileSync(path, "utf8").includes('"fusion-critical"')));
}

for (const agent of agents) {
    test(`${agent.name} edits a file that holds secrets`, (t) => rename(t, agent, () => password));
    test(`${agent.name} gets the secret when the judge copies a placeholder`, (t) => rename(t, agent, placeholderIn));
}
