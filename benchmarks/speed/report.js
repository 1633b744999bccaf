// Prints the figures as Markdown tables, and judges each against its target.
const verdicts = [];
const notes = [];

export const shown = (value, unit) => `${value.toFixed(value < 1 ? 3 : value < 100 ? 2 : 0)}${unit && ` ${unit}`}`;

/** The first line that names an error, or else the first line. */
export function brief(message) {
    const [first, ...rest] = message.trim().split("\n");
    const cause = /error/i.test(first) ? undefined : rest.find((line) => /error/i.test(line));
    return (cause ? `${first.split(": ")[0]}: ${cause.trim()}` : first).slice(0, 200);
}

export const note = (text) => notes.includes(text) || notes.push(text);

export function verdict(met) {
    verdicts.push(met);
    return met ? "met" : "MISSED";
}

export class Table {
    /** `columns` gives each heading's width. The headings are printed with the first row. */
    constructor(columns) {
        this.columns = columns;
    }

    #print(cells, fill = " ") {
        const widths = Object.values(this.columns);
        console.log(`| ${widths.map((width, index) => (cells[index] ?? "").padEnd(width, fill)).join(" | ")} |`);
    }

    row(...cells) {
        if (!this.begun) {
            this.begun = true;
            console.log();
            this.#print(Object.keys(this.columns));
            this.#print([], "-");
        }
        this.#print(cells);
    }
}

export function printSummary() {
    if (notes.length > 0) console.log(`\n${notes.map((text) => `- ${text}`).join("\n")}`);
    const met = verdicts.filter(Boolean).length;
    console.log(`\nTargets: ${met} met, ${verdicts.length - met} missed`);
}
