import { readdirSync, readFileSync } from 'node:fs';

const read = (pid: string, file: string) => {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
};

/** The fields of /proc/PID/stat after the name, which may itself hold spaces. */
const statOf = (pid: string) =>
  read(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ');

function family(root: number) {
  const all = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const members = [String(root)];
  for (const parent of members) members.push(...all.filter((pid) => statOf(pid)[1] === parent));
  return members;
}

export const pssMegabytes = (root: number) =>
  family(root).reduce(
    (sum, pid) => sum + Number(/^Pss: +(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0),
    0,
  ) / 1024;

/** User and system time, with that of children that have ended, such as git. */
export const cpuMs = (root: number) =>
  family(root)
    .flatMap((pid) => statOf(pid).slice(11, 15))
    .reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
