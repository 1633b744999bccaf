import { createHash } from "node:crypto";

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** A size between the two, by a level from 0 to 1. */
export const sized = (level, least, most) => Math.round(least + level * (most - least));

/** The same numbers for a seed, on any machine. */
export function randomFrom(seed) {
    let drawn = 0;
    const int = (least, most) =>
        least + (createHash("sha256").update(`${seed}:${drawn++}`).digest().readUIntBE(0, 6) % (most - least + 1));
    const shuffled = (items) => {
        const left = [...items];
        return items.map(() => left.splice(int(0, left.length - 1), 1)[0]);
    };
    return { int, shuffled, pick: (items) => items[int(0, items.length - 1)] };
}
