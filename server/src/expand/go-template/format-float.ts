/** JavaScript rounds an exact half up, and Go to the even digit. `exact` has many more digits than are wanted. */
function roundedToEven(rounded: string, exact: string, spare: number): string {
  const [digits = "", power] = exact.split("e");
  const kept = digits.slice(0, -spare).replace(/\.$/, "");
  const isHalf = /^50*$/.test(digits.slice(-spare)) && /[02468]$/.test(kept);
  return isHalf ? kept + (power ? `e${power}` : "") : rounded;
}

const SPARE = 30;

function fixed(size: number, places: number): string {
  if (size >= 1e21) return `${BigInt(size)}${places > 0 ? "." : ""}${"0".repeat(places)}`;
  return roundedToEven(size.toFixed(places), size.toFixed(places + SPARE), SPARE);
}

function exponential(size: number, places?: number): string {
  const rounded = size.toExponential(places);
  const text = places === undefined ? rounded : roundedToEven(rounded, size.toExponential(places + SPARE), SPARE);
  return text.replace(/(?<=e.)\d$/, "0$&");
}

function general(size: number, precision?: number): string {
  const text = exponential(size, precision === undefined ? undefined : Math.max(precision - 1, 0));
  const power = Number(text.split("e")[1]);
  const isLong = power < -4 || power >= Math.max(precision ?? 6, 1);
  return isLong ? text.replace(/(?:\.0+|(?<=\.\d+?)0+)e/, "e") : String(Number(text));
}

export const MOST_PLACES = 100 - SPARE;

/** A float as Go's `%e`, `%f` or `%g` prints it. */
export function formatFloat(value: number, verb: "e" | "f" | "g" = "g", precision?: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const size = Math.abs(value);
  if (verb === "g") return sign + general(size, precision);
  return sign + (verb === "f" ? fixed : exponential)(size, precision ?? 6);
}
