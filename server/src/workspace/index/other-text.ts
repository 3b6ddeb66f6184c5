const TEMPLATE_EXTENSION = String.raw`\.(?:(?:go|tf)?t(?:m?pl|emplate)|j2|jinja2?|in|erb|envsubst)$`;
const TEMPLATE = new RegExp(TEMPLATE_EXTENSION, "i");
const OTHER_FORMAT = new RegExp(
  String.raw`\.(?:mdx?|markdown|rst|adoc|txt|html?|sh|bash|ps1|py|rb|go|js|ts|tf|hcl|toml|ini|jsonnet)${TEMPLATE_EXTENSION}`,
  "i",
);
/** A script's first line, or a here-document or code fence that opens with a manifest. */
const OTHER_CONTENT = /^#!\/|(?:\n```|<<-? *["']?EO[A-Z]+\b).{0,200}\r?\n(?:---|apiVersion:|kind:)/;

/** Whether a template makes a page or a program, which at most quotes a manifest. */
export const isOtherText = (path: string, text: string): boolean =>
  OTHER_FORMAT.test(path) || (TEMPLATE.test(path) && !/\.ya?ml\.\w+$/i.test(path) && OTHER_CONTENT.test(text));
