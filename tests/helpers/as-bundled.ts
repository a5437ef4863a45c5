// The source is written for a bundle in dist/, where it has these.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const dist = resolve('dist');
const load = createRequire(import.meta.url);

Object.assign(globalThis, {
  __dirname: dist,
  // The build changes this one.
  require: (name: string) => load(name === 'jschardet' ? `${dist}/jschardet.cjs` : name),
});
