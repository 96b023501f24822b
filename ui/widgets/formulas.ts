// Walks the tree that the server has parsed a formula into. No text is ever run as code.
export type Tree = number | string | [string, ...Tree[]];

const OPERATIONS = new Map<string, (...operands: number[]) => number>([
  ["+", (a, b) => a! + b!],
  ["-", (a, b) => a! - b!],
  ["*", (a, b) => a! * b!],
  ["/", (a, b) => a! / b!],
  ["^", Math.pow],
  ["ln", Math.log],
  ["log", Math.log10],
  ...(["sin", "cos", "tan", "asin", "acos", "atan", "sqrt", "exp", "floor", "ceil", "round", "abs", "min", "max"] as const).map((name) => [name, Math[name]] as const),
]);

/** NaN where it has none. */
export function valueOf(tree: Tree, values: Map<string, number>): number {
  if (typeof tree === "number") return tree;
  if (typeof tree === "string") return values.get(tree) ?? NaN;
  const [name, ...rest] = tree;
  const operands = rest.map((each) => valueOf(each, values));
  const value = OPERATIONS.get(name)?.(...operands) ?? NaN;
  return [value, ...operands].every(Number.isFinite) ? value : NaN;
}
