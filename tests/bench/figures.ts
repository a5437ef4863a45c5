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

export function reportRatio(figure: string, measured: number, baseline: number, most: number, unit = ms) {
  const ratio = measured / baseline;
  report(
    figure,
    `${unit(measured)}, ${ratio.toFixed(2)}x`,
    unit(baseline),
    `${most}x at most`,
    ratio <= most,
  );
}

/** The median time of each, taking turns, so that a busy moment slows all alike. */
export function timedInTurn(runs: number, ...works: (() => unknown)[]) {
  const rounds = Array.from({ length: runs }, () => works.map(timed));
  return works.map((_, index) => median(rounds.map((round) => round[index])));
}
