// Arithmetic in steps, where one slip changes the result.
import { range, sized } from "./random.mjs";

export function steps({ int, pick }, level) {
    const start = int(1000, 9999);
    const [en, zh] = [[`Start with ${start}.`], [`从 ${start} 开始，依次计算：`]];
    let value = start;
    for (const index of range(sized(level, 5, 16))) {
        const [factor, term, divisor] = [int(23, sized(level, 99, 999)), int(1001, 99999), int(10007, 99991)];
        const small = int(7, 97);
        const digits = [...String(value)];
        const shrinking = [
            [`Take the remainder after dividing by ${divisor}.`, `取除以 ${divisor} 的余数。`, value % divisor],
            [`Divide by ${small}, rounding down.`, `除以 ${small}，向下取整。`, Math.floor(value / small)],
        ];
        const times = [`Multiply by ${factor}.`, `乘以 ${factor}。`, value * factor];
        const others = [
            [`Add ${term}.`, `加上 ${term}。`, value + term],
            ["Reverse its digits.", "把各位数字倒过来写。", Number(digits.toReversed().join(""))],
            ["Add the sum of its digits.", "加上它的各位数字之和。", digits.reduce((sum, d) => sum + Number(d), value)],
        ];
        const [english, chinese, result] = value > 1e7 ? pick(shrinking) : index % 2 ? pick(others) : times;
        en.push(`${index + 1}. ${english}`);
        zh.push(`${index + 1}. ${chinese}`);
        value = result;
    }
    return { en: `${en.join("\n")}\nWhat is the result?`, zh: `${zh.join("\n")}\n结果是多少？`, answer: value };
}

export function loan({ int }, level) {
    const [debt, rate, payment, fee] = [int(40000, 99999), int(11, 39), int(2100, 3900), int(15, 95)];
    const [every, months] = [int(3, 5), sized(level, 5, 18)];
    let owed = debt;
    for (let month = 1; month <= months; month++)
        owed += Math.floor((owed * rate) / 1000) - payment + (month % every ? 0 : fee);
    const percent = (rate / 10).toFixed(1);
    return (
        owed > 0 && {
            en:
                `A debt starts at ${debt} dollars. Each month, interest of ${percent}% is added, rounded down to a ` +
                `whole dollar, and then ${payment} dollars are repaid. In each month whose number is a multiple of ` +
                `${every}, a fee of ${fee} dollars is added after that. How many dollars are owed after month ${months}?`,
            zh:
                `一笔欠款起初为 ${debt} 元。每个月先计入 ${percent}% 的利息（向下取整到元），再偿还 ${payment} 元。` +
                `月份序号是 ${every} 的倍数时，之后再计入 ${fee} 元手续费。第 ${months} 个月结束时还欠多少元？`,
            answer: owed,
        }
    );
}

export function power({ int }, level) {
    const [base, exponent] = [int(12, 99), int(sized(level, 20, 600), sized(level, 60, 2000))];
    const modulus = int(sized(level, 101, 5001), sized(level, 499, 9999));
    const answer = Number(BigInt(base) ** BigInt(exponent) % BigInt(modulus));
    return (
        answer > 1 && {
            en: `What is the remainder when ${base} to the power ${exponent} is divided by ${modulus}?`,
            zh: `${base} 的 ${exponent} 次方除以 ${modulus}，余数是多少？`,
            answer,
        }
    );
}

export function stock({ int, shuffled }, level) {
    const held = Object.fromEntries([..."ABCD"].map((name) => [name, int(300, 2999)]));
    const start = Object.entries(held).map(([name, count]) => `${name} = ${count}`);
    const en = [`Four stores hold boxes: ${start.join(", ")}. These moves happen in order. Shares are rounded down.`];
    const zh = [`四个仓库的箱数为：${start.join("，")}。依次进行下列调拨，按比例算出的箱数向下取整。`];
    let last;
    for (const index of range(sized(level, 6, 22))) {
        const [from, to, other] = shuffled([..."ABCD"]);
        const [share, fixed] = [int(11, 69), int(21, 199)];
        if (index % 3 === 1) {
            const receiver = held[to] < held[other] ? to : other;
            if (held[from] < fixed) return null;
            en.push(
                `${from} sends ${fixed} boxes to ${to} if ${to} has fewer than ${other}, and otherwise to ${other}.`,
            );
            zh.push(`${from} 调出 ${fixed} 箱：如果 ${to} 的箱数少于 ${other} 就给 ${to}，否则给 ${other}。`);
            held[from] -= fixed;
            held[receiver] += fixed;
        } else {
            const moved = Math.floor((held[from] * share) / 100);
            en.push(`${from} sends ${share}% of its boxes to ${to}.`);
            zh.push(`${from} 把现有箱数的 ${share}% 调给 ${to}。`);
            held[from] -= moved;
            held[to] += moved;
            last = to;
        }
    }
    en.push(`How many boxes are in ${last} at the end?`);
    zh.push(`最后 ${last} 有多少箱？`);
    return { en: en.join("\n"), zh: zh.join("\n"), answer: held[last] };
}
