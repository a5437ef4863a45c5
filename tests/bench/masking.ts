import { maskCautiously } from '../../electron/common/masking/cautious';
import { maskSecrets } from '../../electron/common/secrets';
import { CODE, KEYS, NAMED, noise } from '../helpers/keys';
import { ms, report, timed } from './figures';

const OPENINGS = [
  ...KEYS.map(([, prefix]) => prefix),
  ...NAMED.map(([before]) => before),
  ...CODE,
  ...[
    '-----BEGIN PRIVATE KEY-----',
    'eyJ-',
    '://a:',
    'token:',
    'token=a.',
    'token=a(',
    'token=f(x);',
    'curl ',
  ],
  ...['xoxb-', 'ghs_1_', 'ops_ey', 'glsa_', 'figd_', 'vcp_', 'cfk_', 'sk-proj-', 'AIza', 'ab_', 'aB'],
  ...['mongodb://', 'mysql://a:', 'postgres://', 'https://a:', 'bearer ', 'auth=', 'auth:a/', '_KEY='],
];
const letters = (index: number) => index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
const repeated = (piece: string) => (bytes: number) => piece.repeat(bytes / piece.length);

/** Each rule's opening over and over: alone, in one random word, and in many. */
const TEXTS: [name: string, make: (bytes: number) => string][] = [
  ...[...new Set(OPENINGS)]
    .flatMap((opening) => [opening, opening + noise(7), `${opening}${noise(19)} `])
    .map((piece): [string, (bytes: number) => string] => [piece, repeated(piece)]),
  [
    'prefixes that all differ',
    (bytes) => Array.from({ length: bytes / 28 }, (_, index) => `zz${letters(index)}_${noise(20)}`).join(' '),
  ],
];

export function masking() {
  for (const [who, mask] of Object.entries({
    Masking: maskSecrets,
    "The turn hook's masking": maskCautiously,
  })) {
    const times = TEXTS.map(([name, make]) => {
      const [half, whole] = [make(1e6), make(2e6)].map((text) => timed(() => mask(text)));
      return { name, half, whole };
    }).sort((a, b) => b.whole - a.whole);
    const [{ name, half, whole }] = times;
    report(
      `${who}, slowest of ${times.length} hostile texts of 2 MB`,
      `${ms(whole)} (${name})`,
      `${ms(half)} for 1 MB`,
      'under 2 s',
      whole < 2000,
    );
  }
}
