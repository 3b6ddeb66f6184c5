const KOPS_OBJECT = /^apiVersion: *["']?kops(?:\.k8s\.io)?\//m;
const OUR_OBJECT = /^apiVersion: *["']?(?:kops(?:\.k8s\.io)?|[\w.]*cluster\.x-k8s\.io)\//m;
const GO_READ = /\{\{(?:[^{}\n]{0,200}?[\s($-])?\.[A-Za-z_]|\{\{-?\s*include "/;

export const isToolboxTemplate = (text: string): boolean =>
  text.includes("{{") && KOPS_OBJECT.test(text) && GO_READ.test(text);

/** Whether it has objects of ours, and something that may be a variable of Jinja, Terraform or a shell. */
export const mayHaveVariables = (text: string): boolean => /[${]\{/.test(text) && OUR_OBJECT.test(text);

export const isConfigMap = (text: string): boolean => text.includes("ConfigMap") && /^kind: *ConfigMap\b/m.test(text);

/** A template, or a file that Flux takes values from. */
export const isTemplateLead = (text: string): boolean => mayHaveVariables(text) || isConfigMap(text);
