process.on("exit", () => console.error(process.resourceUsage().maxRSS / 1024));
