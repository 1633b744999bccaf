// How each coding agent is started, and what its tools are called.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { newFolder, run } from "./programs.js";

const modules = join(process.env.FUSION_CLIENTS, "node_modules");
const platform = `${process.platform}-${process.arch}`;

export const agents = [
    {
        name: "claude-code",
        program: join(modules, `@anthropic-ai/claude-code-${platform}/claude`),
        settings: ".claude/settings.json",
        ask: ["-p"],
        resume: ["--continue"],
        mayEdit: ["--permission-mode", "acceptEdits"],
        quiet: {
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
            DISABLE_TELEMETRY: "1",
            DISABLE_ERROR_REPORTING: "1",
            DISABLE_AUTOUPDATER: "1",
        },
        compaction: /Respond with TEXT ONLY/,
        read: (file) => ({ name: "Read", input: { file_path: file } }),
        edit: (file, from, to) => ({ name: "Edit", input: { file_path: file, old_string: from, new_string: to } }),
        delegate: (prompt) => ({
            name: "Agent",
            input: { description: "Look around", prompt, subagent_type: "general-purpose", run_in_background: false },
        }),
    },
    {
        name: "codex",
        program: join(modules, ".bin/codex"),
        settings: ".codex/config.toml",
        ask: ["exec"],
        resume: ["resume", "--last"],
        mayEdit: ["--sandbox", "workspace-write"],
        quiet: {},
        compaction: /COMPACTION/,
        read: (file) => ({ name: "exec_command", input: { cmd: `cat ${file}`, login: false } }),
        edit: (file, from, to) => ({
            name: "exec_command",
            input: { cmd: `sed -i 's/${from}/${to}/' ${file}`, login: false },
        }),
        delegate: (message) => ({ name: "spawn_agent", input: { message } }),
        awaitHelper: (started) => ({ name: "wait_agent", input: { targets: [JSON.parse(started).agent_id] } }),
    },
    {
        name: "opencode",
        program: join(modules, `opencode-${platform}/bin/opencode`),
        settings: ".config/opencode/opencode.json",
        ask: ["run"],
        resume: ["--continue"],
        mayEdit: [],
        quiet: {
            OPENCODE_DISABLE_AUTOUPDATE: "1",
            OPENCODE_DISABLE_MODELS_FETCH: "1",
            OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
            OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        },
        compaction: /<conversation>/,
        read: (filePath) => ({ name: "read", input: { filePath } }),
        edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
        delegate: (prompt) => ({
            name: "task",
            input: { description: "Look around", prompt, subagent_type: "general" },
        }),
    },
];

/** An empty home folder, and a small repository to work in. */
export function newDesk(agent, projectName = "") {
    const [home, project] = [newFolder("home"), join(newFolder("project"), projectName)];
    const env = { HOME: home, PATH: process.env.PATH, TMPDIR: newFolder("tmp"), LANG: "C.UTF-8" };
    execFileSync("git", ["init", "--quiet", project], { env });
    const desk = {
        home,
        project,
        env,
        file(name, content) {
            writeFileSync(join(project, name), content);
            return join(project, name);
        },
        connect: (gateway, ...flags) => gateway.command(["connect", agent.name, ...flags], env),
        /** Runs the agent with only these arguments and variables. */
        run: (args, variables = {}) => run(agent.program, args, { cwd: project, env: { ...env, ...variables } }),
        ask: (prompt, flags = [], variables = {}) =>
            desk.run([...agent.ask, ...agent.mayEdit, ...flags, prompt], { ...agent.quiet, ...variables }),
    };
    return desk;
}
