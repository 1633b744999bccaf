// A server of the official SDK that speaks only revision 2026-07-28: on a port if one is given, and else over stdio.
import { createServer } from "node:http";
import { createRequire } from "node:module";

const [modules, port] = process.argv.slice(2);
const installed = createRequire(`${modules}/package.json`);
const { McpServer, createMcpHandler } = installed("@modelcontextprotocol/server");
const { z } = installed("zod");

function newServer() {
    const server = new McpServer({ name: "stateless", version: "1" });
    const inputSchema = z.object({ city: z.string().meta({ "x-mcp-header": "City" }) });
    server.registerTool("weather", { inputSchema }, ({ city }) => ({
        content: [{ type: "text", text: "Found." }],
        structuredContent: { city, sky: "blue" },
    }));
    return server;
}

if (port) {
    const handler = installed("@modelcontextprotocol/node").toNodeHandler(
        createMcpHandler(newServer, { legacy: "reject" }),
    );
    createServer(handler).listen(port, "127.0.0.1", () => console.error("listening"));
} else {
    installed("@modelcontextprotocol/server/stdio").serveStdio(newServer, { legacy: "reject" });
}
