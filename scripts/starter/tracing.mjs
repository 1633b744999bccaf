// What does a Python program print? Each kind works its answer out in JavaScript, and never runs the program.
import { range, sized } from "./random.mjs";

const program = (code, answer) => ({
    en: `What does this Python program print?\n\n\`\`\`python\n${code}\n\`\`\``,
    zh: `下面的 Python 程序输出什么？\n\n\`\`\`python\n${code}\n\`\`\``,
    answer,
});
const listed = (items) => `[${items.join(", ")}]`;

export function loop({ int, pick }, level) {
    const [first, second, factor, steps] = [int(11, 99), int(11, 99), int(3, 9), sized(level, 8, 32)];
    const modulus = pick([101, 211, 307, 503, 701, 997]);
    let [a, b] = [first, second];
    for (const i of range(steps)) {
        if ((a + i) % 3 === 0) [a, b] = [b, (a * factor + b) % modulus];
        else if (a > b) a = (a - b + i * i) % modulus;
        else b = (Math.floor(b / 2) + a * factor) % modulus;
    }
    return program(
        `a, b = ${first}, ${second}
for i in range(${steps}):
    if (a + i) % 3 == 0:
        a, b = b, (a * ${factor} + b) % ${modulus}
    elif a > b:
        a = (a - b + i * i) % ${modulus}
    else:
        b = (b // 2 + a * ${factor}) % ${modulus}
print(a * 1000 + b)`,
        a * 1000 + b,
    );
}

export function list({ int }, level) {
    const [size, steps, stride] = [int(6, 8), sized(level, 6, 22), int(2, 5)];
    const start = range(size).map(() => int(1, 29));
    const xs = [...start];
    for (const i of range(steps)) {
        const j = (xs[i % size] + i * stride) % size;
        if (xs[j] % 2) xs.push((xs.splice(j, 1)[0] + i) % 30);
        else xs.unshift(...xs.splice(0, j + 1).reverse());
    }
    return program(
        `xs = ${listed(start)}
for i in range(${steps}):
    j = (xs[i % ${size}] + i * ${stride}) % ${size}
    if xs[j] % 2:
        xs.append((xs.pop(j) + i) % 30)
    else:
        xs[:j + 1] = xs[j::-1]
print(xs)`,
        listed(xs),
    );
}

export function string({ int, pick, shuffled }, level) {
    const letters = [..."KMPRTX"];
    const start = range(int(9, 12))
        .map(() => pick(letters))
        .join("");
    const lines = [`s = "${start}"`];
    let s = start;
    for (const _ of range(sized(level, 5, 18))) {
        const [at, [x, y]] = [int(2, 6), shuffled(letters)];
        const every = (from) => [...s].filter((_, index) => index % 2 === from).join("");
        const [line, result] = pick([
            [`s[${at}:] + s[:${at}]`, s.slice(at) + s.slice(0, at)],
            ["s[1::2] + s[::2]", every(1) + every(0)],
            [`s[:${at}] + s[${at}:][::-1]`, s.slice(0, at) + [...s.slice(at)].reverse().join("")],
            [`s.replace("${x}", "${y}${x}", 1)`, s.replace(x, y + x)],
            [`s[-${at}:] + s[1:-${at}] + s[0]`, s.slice(-at) + s.slice(1, -at) + s[0]],
        ]);
        lines.push(`s = ${line}`);
        s = result;
    }
    return program([...lines, "print(s)"].join("\n"), s);
}

export function recursion({ int, pick }, level) {
    const [base, factor, back, modulus] = [int(2, 9), int(2, 7), int(3, 4), pick([97, 199, 499, 887])];
    const depth = sized(level, 9, 30) + int(0, 2);
    const f = range(3).map((n) => n + base);
    const at = (n) => (n < 0 ? n + base : f[n]);
    for (let n = 3; n <= depth; n++) {
        const value = n % 4 === 1 ? at(n - 1) * at(Math.floor(n / 2)) + n : at(n - 1) * factor - at(n - back);
        f[n] = ((value % modulus) + modulus) % modulus;
    }
    return program(
        `from functools import cache

@cache
def f(n):
    if n < 3:
        return n + ${base}
    if n % 4 == 1:
        return (f(n - 1) * f(n // 2) + n) % ${modulus}
    return (f(n - 1) * ${factor} - f(n - ${back})) % ${modulus}

print(f(${depth}))`,
        f[depth],
    );
}
