/** Whether a document is a JSON object or array. The tools hand that to a JSON decoder, not to their YAML reader. */
export function isJsonText(text: string): boolean {
  const lead = /^\uFEFF?(?:---)?\s*(?=[[{])/.exec(text)?.[0];
  if (lead === undefined) return false;
  try {
    JSON.parse(text.slice(lead.length));
    return true;
  } catch {
    return false;
  }
}
