export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((one, other) => one - other)[Math.floor(samples.length * share)];
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function printTable(title: string, rows: (string | number)[][]): void {
  const cell = (value: string | number): string =>
    typeof value === "string" ? value : value.toFixed(value < 20 ? 2 : 0);
  const lines = rows.map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(
    `\n${title}\n\n${lines.toSpliced(1, 0, `${"|---".repeat(rows[0].length)}|`).join("\n")}`,
  );
}

export function printTarget(
  name: string,
  ratio: number,
  bound: "at most" | "at least",
  limit: number,
): void {
  const isMet = bound === "at most" ? ratio <= limit : ratio >= limit;
  console.log(`${isMet ? "met   " : "MISSED"} ${name}: ${ratio.toFixed(2)} (${bound} ${limit})`);
}
