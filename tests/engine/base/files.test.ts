import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { readRegular } from '../../../electron/engine/base/files';
import { world } from '../../helpers/setup';

const SHORT = 'short';
const LONG = 'a longer version';

/** Links, since they replace a file far more often than writes could. */
const REPLACER = `
  const { linkSync, renameSync } = require('node:fs');
  const { path, versions } = require('node:worker_threads').workerData;
  for (;;) for (const version of versions) {
    linkSync(version, path + '.new');
    renameSync(path + '.new', path);
  }`;

test('a file that is replaced while it is read is read as one whole version', async () => {
  const path = world.write('file', SHORT);
  const versions = [world.write('long', LONG), world.write('short', SHORT)];
  const replacer = new Worker(REPLACER, { eval: true, workerData: { path, versions } });
  await once(replacer, 'online');
  const seen = new Set();
  const readMany = () => {
    for (let count = 0; count < 20_000; count++) seen.add(readRegular(path, Infinity).toString());
    return seen.has(LONG) && seen.has(SHORT);
  };
  try {
    await expect.poll(readMany).toBe(true);
  } finally {
    await replacer.terminate();
  }
  expect(seen).toEqual(new Set([SHORT, LONG]));
});
