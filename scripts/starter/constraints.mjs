// Puzzles with one solution, counting, and the best choice under rules.
import { range, sized } from "./random.mjs";

const letter = (index) => String.fromCharCode(65 + index);
const lines = (clues, language) => clues.map((clue) => `- ${clue[language]}`).join("\n");

function orders(items) {
    if (items.length === 0) return [[]];
    return items.flatMap((first) => orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

export function order({ int, pick, shuffled }, level) {
    const size = sized(level, 6, 8);
    const truth = shuffled(range(size));
    const all = orders(range(size));
    const fitting = (clues) => all.filter((at) => clues.every((clue) => clue.holds(at)));
    let clues = [];
    for (let left = all; left.length > 1; ) {
        const [a, b, c] = shuffled(range(size));
        const [A, B, C, gap, slot] = [letter(a), letter(b), letter(c), int(2, 4), int(1, size)];
        const [en, zh, holds] = pick([
            [`${A} runs before ${B}.`, `${A} 在 ${B} 之前运行。`, (at) => at[a] < at[b]],
            [
                `The positions of ${A} and ${B} differ by ${gap}.`,
                `${A} 与 ${B} 的位置相差 ${gap}。`,
                (at) => Math.abs(at[a] - at[b]) === gap,
            ],
            [`${A} is not next to ${B}.`, `${A} 与 ${B} 不相邻。`, (at) => Math.abs(at[a] - at[b]) > 1],
            [`${A} is not in position ${slot}.`, `${A} 不在第 ${slot} 位。`, (at) => at[a] !== slot - 1],
            [
                `${A} is somewhere between ${B} and ${C}, in either order.`,
                `${A} 位于 ${B} 和 ${C} 之间（两者先后不限，不必相邻）。`,
                (at) => (at[a] - at[b]) * (at[a] - at[c]) < 0,
            ],
        ]);
        if (!holds(truth) || left.every(holds)) continue;
        clues.push({ en, zh, holds });
        left = left.filter(holds);
    }
    for (const clue of shuffled(clues)) {
        const rest = clues.filter((other) => other !== clue);
        if (fitting(rest).length === 1) clues = rest;
    }
    return {
        en: `${size} jobs, A to ${letter(size - 1)}, run one after another, in positions 1 to ${size}.\n${lines(clues, "en")}\nGive their order from first to last, as capital letters with nothing between them.`,
        zh: `${size} 个任务 A 到 ${letter(size - 1)} 依次运行，位置从 1 到 ${size}。\n${lines(clues, "zh")}\n请按从先到后的顺序写出它们，用大写字母连写，中间不加任何符号。`,
        answer: range(size)
            .map((slot) => letter(truth.indexOf(slot)))
            .join(""),
    };
}

export function liars({ int, pick, shuffled }, level) {
    const size = sized(level, 6, 12);
    const said = range(size).map((speaker) => {
        const [a, b, c] = shuffled(range(size).filter((other) => other !== speaker));
        const [A, B, C, count] = [letter(a), letter(b), letter(c), int(1, 2)];
        const [en, zh, holds] = pick([
            [`${A} and ${B} are of the same kind.`, `${A} 和 ${B} 是同一类人。`, (is) => is[a] === is[b]],
            [`${A} is honest and ${B} is a liar.`, `${A} 诚实，而 ${B} 说谎。`, (is) => is[a] && !is[b]],
            [`At least one of ${A} and ${B} is a liar.`, `${A} 和 ${B} 中至少有一人说谎。`, (is) => !is[a] || !is[b]],
            [
                `Of ${A}, ${B} and ${C}, the number who are honest is exactly ${count}.`,
                `${A}、${B}、${C} 中恰有 ${count} 人诚实。`,
                (is) => is[a] + is[b] + is[c] === count,
            ],
        ]);
        return { en: `${letter(speaker)}: ${en}`, zh: `${letter(speaker)}：${zh}`, holds };
    });
    const worlds = range(2 ** size)
        .map((bits) => range(size).map((person) => (bits >> person) & 1))
        .filter((is) => said.every((claim, person) => Number(claim.holds(is)) === is[person]));
    const honest = range(size).filter((person) => worlds[0]?.[person]);
    if (worlds.length !== 1 || honest.length < 3) return null;
    return {
        en: `Each of these people is honest, and says only what is true, or is a liar, and says only what is false.\n${lines(said, "en")}\nWho is honest? Give their capital letters in alphabetical order, with nothing between them.`,
        zh: `下面每个人要么诚实（只说真话），要么说谎（只说假话）。\n${lines(said, "zh")}\n哪些人诚实？请按字母顺序连写他们的大写字母，中间不加任何符号。`,
        answer: honest.map(letter).join(""),
    };
}

export function count({ int, pick }, level) {
    const [length, sum, banned] = [sized(level, 3, 5), int(11, 24), int(1, 9)];
    const divisor = pick([2, 4, 5, level > 0.3 ? 11 : 2]);
    const extend = (digits, left) => {
        if (digits.length === length) return Number(left === 0 && Number(digits.join("")) % divisor === 0);
        return range(10)
            .filter((digit) => digit <= left && digit !== banned && digit !== (digits.at(-1) ?? 0))
            .reduce((total, digit) => total + extend([...digits, digit], left - digit), 0);
    };
    const answer = extend([], sum);
    return (
        answer > 5 && {
            en: `How many positive whole numbers of ${length} digits are divisible by ${divisor}, have digits that add up to ${sum}, do not contain the digit ${banned}, and have no two equal digits next to each other?`,
            zh: `有多少个 ${length} 位正整数能被 ${divisor} 整除，各位数字之和为 ${sum}，不含数字 ${banned}，并且任何相邻两位都不相同？`,
            answer,
        }
    );
}

export function knapsack({ int, shuffled }, level) {
    const size = sized(level, 7, 14);
    const items = range(size)
        .map(() => int(11, 59))
        .map((weight) => ({ weight, value: weight * 2 + int(0, 25) }));
    const limit = Math.floor(items.reduce((sum, item) => sum + item.weight, 0) * 0.45);
    const [a, b, c, d] = shuffled(range(size));
    const best = (taken, room) => {
        const item = items[taken.length];
        if (room < 0 || (taken[a] && taken[b]) || (taken[c] && taken[d] === false)) return -Infinity;
        if (!item) return 0;
        return Math.max(best([...taken, false], room), item.value + best([...taken, true], room - item.weight));
    };
    const rows = items.map(({ weight, value }, index) => ({
        en: `${letter(index)}: weight ${weight}, value ${value}`,
        zh: `${letter(index)}：重量 ${weight}，价值 ${value}`,
    }));
    const [A, B, C, D] = [a, b, c, d].map(letter);
    return {
        en: `Choose among these items, each at most once.\n${lines(rows, "en")}\nThe total weight may be at most ${limit}. ${A} and ${B} cannot both be chosen. ${C} can be chosen only if ${D} is too. What is the greatest total value?`,
        zh: `从下列物品中挑选，每件最多选一次。\n${lines(rows, "zh")}\n总重量不得超过 ${limit}。${A} 和 ${B} 不能同时选。选 ${C} 就必须也选 ${D}。总价值最大是多少？`,
        answer: best([], limit),
    };
}
