import { defineConfig } from '@playwright/test';

export default defineConfig({
  // The tests share one display, and so one clipboard.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'tests/e2e' },
    { name: 'agents', testDir: 'tests/agents' },
    { name: 'package', testDir: 'tests/package', timeout: 600_000 },
  ],
});
