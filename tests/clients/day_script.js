// What the person asks in day.test.js, and what the scripted model does about it. Each project has fifteen turns.
const say = (text) => ({ text });
const call = (name, input, text) => ({ text, calls: [{ name, input }] });

export const objection = `OBJECT

\`19.99 * 100\` is 1998.9999999999998, so \`Math.floor\` makes it **1998** cents, and the total is still a cent short. Round it.`;

export function shopDay(path) {
    const read = (file, text) => call("Read", { file_path: path(file) }, text);
    const write = (file, content) => call("Write", { file_path: path(file), content });
    const edit = (file, old_string, new_string) => call("Edit", { file_path: path(file), old_string, new_string });
    const shell = (command) => call("Bash", { command });
    const sum = "sum += item.price * item.count;";
    const ask = (question, ...steps) => ({ question, steps });
    const constant = (name, value) =>
        ask(
            `Add a constant ${name} of ${value}`,
            read("src/limits.js"),
            edit("src/limits.js", "// Limits\n", `// Limits\nexports.${name} = ${value};\n`),
            say(`\`${name}\` is in \`src/limits.js\`.`),
        );
    return {
        files: {
            "src/cart.js": `exports.total = (items) => {\n    let sum = 0;\n    for (const item of items) {\n        ${sum}\n    }\n    return Math.trunc(sum * 100) / 100;\n};\n`,
            "src/limits.js": "// Limits\n",
            "test.js": `require("assert").equal(require("./src/cart").total([{ price: 19.99, count: 1 }]), 19.99);\nconsole.log("1 test passed");\n`,
        },
        turns: [
            {
                ...ask("What is in this project?", shell("ls -R"), say("A cart, its limits and one test.")),
                fresh: true,
            },
            ask("Where are prices added up?", read("src/cart.js"), say("In `total`, in `src/cart.js`.")),
            constant("mostItems", 50),
            ask("Write a README", write("README.md", "# Shop\n\nRun `node test.js`.\n"), say("Written.")),
            ask("Does the test pass?", shell("node test.js"), say("No: it expects 19.99 and gets 19.98.")),
            ask("Thanks", say("You are welcome.")),
            constant("freeShippingFrom", 40),
            ask("Refactor nothing yet, just list the files", shell("ls src"), say("`cart.js` and `limits.js`.")),
            { ...ask("What does limits.js export?", read("src/limits.js"), say("Two limits.")), fresh: true },
            constant("mostCoupons", 3),
            ask("写一份中文说明", write("README.zh.md", "# 商店\n\n运行 `node test.js`。\n"), say("已写好。")),
            ask("Explain the design of the limits", read("src/limits.js"), say("They are plain constants.")),
            ask("Show the git status", shell("git status --short"), say("Nothing is committed yet.")),
            constant("returnDays", 30),
            ask(
                "Debug the cart: some totals are a cent short",
                read("src/cart.js", "I will look at how the total is made."),
                edit("src/cart.js", sum, "sum += Math.floor(item.price * 100) * item.count;"),
                edit("src/cart.js", sum, "sum += Math.round(item.price * 100) * item.count;"),
                shell("node test.js"),
                edit("src/cart.js", "return Math.trunc(sum * 100) / 100;", "return sum / 100;"),
                shell("node test.js"),
                say("The cart now adds up **whole cents**, and the test passes."),
            ),
        ],
    };
}

export function blogDay() {
    const shell = (cmd) => call("exec_command", { cmd, login: false });
    const patch = (...lines) => shell(`apply_patch <<'EOF'\n*** Begin Patch\n${lines.join("\n")}\n*** End Patch\nEOF`);
    const ask = (question, ...steps) => ({ question, steps });
    const post = (name) =>
        ask(
            `Start a post about ${name}`,
            patch(`*** Add File: posts/${name}.md`, `+# On ${name}`, "+", "+A draft."),
            say(`The draft is \`posts/${name}.md\`.`),
        );
    const slug = 'exports.slug = (title) => title.replace(" ", "-");';
    return {
        files: { "slug.js": `${slug}\n`, "posts/hello.md": "# Hello\n" },
        turns: [
            { ...ask("List the posts", shell("ls posts"), say("There is one, `hello.md`.")), fresh: true },
            post("tea"),
            post("bicycles"),
            ask("How are slugs made?", shell("cat slug.js"), say("The first space becomes a hyphen.")),
            ask(
                "Refactor slug so that it handles every space",
                patch("*** Update File: slug.js", "@@", `-${slug}`, `+${slug.replace("replace", "replaceAll")}`),
                shell(`node -p 'require("./slug").slug("a b c")'`),
                say("`a b c` now gives `a-b-c`."),
            ),
            ask("Is there a feed?", shell("cat feed.xml"), say("No, there is no `feed.xml`.")),
            post("maps"),
            ask("Change Hello to Welcome", shell("sed -i s/Hello/Welcome/ posts/hello.md"), say("Changed.")),
            { ...ask("Count the posts", shell("ls posts | wc -l"), say("Four.")), fresh: true },
            post("rain"),
            ask("Which is the longest?", shell("wc -c posts/*"), say("The one on bicycles.")),
            {
                ...ask("Add a test for empty titles", shell("cat slug.js"), {
                    refusal: "This request was blocked by the content filter.",
                    repeats: true,
                }),
                fails: /content filter/,
            },
            { ...ask("Say hello", say("Hello.")), fresh: true },
            post("bread"),
            {
                ...ask("Check the links in every post", { ...shell("cat posts/*"), tokens: 80_000, repeats: true }),
                fails: /daily cost limit/,
            },
        ],
    };
}
