import { version } from "../../package.json";

// Each half is loaded only when it is used, since start-up time is part of every answer.
const startServer = (): void => (require("./lsp/server") as typeof import("./lsp/server")).startServer(version);

const [command, ...flags] = process.argv.slice(2);
const isPlainServer = command === "lsp" && flags.every((flag) => /^--(?:stdio|clientProcessId=\d+)$/.test(flag));

if (isPlainServer) startServer();
else void (require("./cli/program") as typeof import("./cli/program")).runProgram(version, startServer);
