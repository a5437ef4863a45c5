export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values: number[]) => percentile(values, 0.5);

export function timed(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export const ms = (value: number) =>
  value >= 10_000 ? `${(value / 1000).toFixed(1)} s` : `${Math.round(value).toLocaleString('en-US')} ms`;

export function report(figure: string, measured: string, baseline: string, target: string, isMet: boolean) {
  console.log(`| ${figure} | ${measured} | ${baseline} | ${target} | ${isMet ? 'met' : 'MISSED'} |`);
  if (!isMet) process.exitCode = 1;
}
