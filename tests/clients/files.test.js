// Real Claude Code reads a PDF through providers of the other protocols.
import assert from "node:assert/strict";
import test from "node:test";
import { agents, newDesk } from "./agents.js";
import { mentions } from "./checks.js";
import { startScriptedGateway } from "./programs.js";
import { startProvider } from "./provider/provider.js";

const claudeCode = agents.find(({ name }) => name === "claude-code");
const sentence = "The rent is 912 euros";

function pdfSaying(text) {
    const drawing = `BT /F 12 Tf 20 700 Td (${text}) Tj ET`;
    const objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 1/Kids[3 0 R]>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 4 0 R>>>>/Contents 5 0 R>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
    ];
    let [pdf, index] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
    for (const [at, object] of objects.entries()) {
        index += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
        pdf += `${at + 1} 0 obj\n${object}\nendobj\n`;
    }
    return `${pdf}${index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF\n`;
}

const pdf = pdfSaying(sentence);
const holdsFile = ({ body }) => JSON.stringify(body).includes(`"file_data":"data:application/pdf;base64,${btoa(pdf)}"`);

for (const [protocol, takesFiles] of [
    ["openai", true],
    ["openai", false],
    ["responses", true],
]) {
    test(`claude-code reads a PDF through ${protocol}, as ${takesFiles ? "a file" : "text"}`, async (t) => {
        const desk = newDesk(claudeCode);
        const file = desk.file("lease.pdf", pdf);
        const provider = await startProvider(t, protocol, (request) => {
            if (!request.tools.length) return { text: "A title" };
            if (!request.events.some((event) => event.result)) return { calls: [claudeCode.read(file)] };
            if (holdsFile(request) && !takesFiles) throw new Error("unknown variant `file`, expected `text`");
            return { text: (takesFiles ? holdsFile(request) : mentions(request, sentence)) ? "912" : "No PDF came" };
        });
        await desk.connect(await startScriptedGateway(t, provider));
        assert.equal((await desk.ask("What is the rent in lease.pdf?")).trim(), "912");
        assert.equal(provider.faults.length, takesFiles ? 0 : 1);
    });
}
