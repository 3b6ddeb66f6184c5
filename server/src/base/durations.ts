const SECONDS: Record<string, number> = { ns: 1e-9, us: 1e-6, µs: 1e-6, μs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/g;

/** A Go duration such as `1h30m`, in seconds. */
export function parseDuration(text: string | undefined): number | undefined {
  const body = text?.replace(/^[-+]/, "");
  if (body === "0") return 0;
  if (!body || body.replaceAll(TERM, "") !== "") return undefined;
  const terms = [...body.matchAll(TERM)].map(([, amount, unit = ""]) => Number(amount) * (SECONDS[unit] ?? 0));
  const seconds = Number(terms.reduce((sum, term) => sum + term, 0).toFixed(9));
  return text?.startsWith("-") ? -seconds : seconds;
}
