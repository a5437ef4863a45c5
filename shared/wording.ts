import type { Ending } from './handoff';

export const INSTALL_SKILL = 'npx skills add https://github.com/mubeda/mstack --skill mstack-handoff';

export const SECRET_WARNING = 'It contains something that looks like a secret, which was not masked.';

/** Not toLocaleString, whose first call loads locale data and holds up the first paint. */
export const grouped = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

export const shortSha = (sha: string): string => sha.slice(0, 7);

export const isHash = (ref: string): boolean => /^[0-9a-f]{7,64}$/i.test(ref);

export const shortRef = (ref: string): string => (isHash(ref) ? shortSha(ref) : ref);

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** "a, b, c and 4 more" */
export function someOf(names: string[], most = 3): string {
  const shown = names.slice(0, most).join(', ');
  return names.length > most ? `${shown} and ${grouped(names.length - most)} more` : shown;
}

export function size(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

export function age(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  const days = Math.floor(minutes / 1440);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (days < 1) return `${Math.floor(minutes / 60)} h ago`;
  if (days < 60) return `${days} d ago`;
  return days < 730 ? `${Math.floor(days / 30)} mo ago` : `${Math.floor(days / 365)} y ago`;
}

export const ENDING_LABELS: Record<Ending, string> = {
  'usage-limit': 'Usage limit',
  'context-limit': 'Context limit',
  credit: 'Out of credit',
  'spend-limit': 'Spend limit',
  'too-large': 'Request too large',
  'mid-turn': 'Cut off mid-turn',
  shutdown: 'Open at shutdown',
};

/** Such as "resets in 2 h 5 min". */
export function resetText(resetsAt: string, now: number): string {
  const minutes = Math.ceil((Date.parse(resetsAt) - now) / 60_000);
  if (minutes <= 0) return `reset ${age(resetsAt, now)}`;
  const parts = {
    d: Math.floor(minutes / 1440),
    h: Math.floor(minutes / 60) % 24,
    min: minutes < 1440 ? minutes % 60 : 0,
  };
  const wait = Object.entries(parts).flatMap(([unit, amount]) => (amount > 0 ? `${amount} ${unit}` : []));
  return `resets in ${wait.join(' ')}`;
}

export const endingText = (ending: Ending, resetsAt: string | null, now: number): string =>
  resetsAt ? `${ENDING_LABELS[ending]}, ${resetText(resetsAt, now)}` : ENDING_LABELS[ending];

/** `names` is one agent's, or several joined by "and". */
export const runningText = (names: string): string =>
  `${names} ${names.includes(' and ') ? 'are' : 'is'} running here`;
