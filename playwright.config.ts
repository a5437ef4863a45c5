import { defineConfig } from '@playwright/test';

// Each worker reads this file, and takes one of the displays that `npm test` has started.
const displays = process.env.TEST_DISPLAYS?.split(' ');
if (displays) process.env.DISPLAY = displays[Number(process.env.TEST_PARALLEL_INDEX ?? 0)];

export default defineConfig({
  workers: displays?.length ?? 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'tests/e2e' },
    { name: 'agents', testDir: 'tests/agents' },
    { name: 'package', testDir: 'tests/package', timeout: 600_000 },
  ],
});
