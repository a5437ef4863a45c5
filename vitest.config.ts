import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [
      process.env.TEST_WINDOWS_APP
        ? 'tests/wine/*.test.ts'
        : 'tests/{build,engine,cli,main,renderer}/**/*.test.ts',
    ],
    setupFiles: ['tests/helpers/as-bundled.ts', 'tests/helpers/before-each.ts'],
    // Vite's own runner reaches each import through a getter, which took a sixth of the run.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    execArgv: ['--import', 'tsx/esm'],
    // Generous, since no test measures speed. They only keep a hang from lasting for ever.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    // A test often waits, so two cores keep three busy.
    maxWorkers: 3,
    // Loading the engine anew for each file took a fifth of the run. Each test has its own world in any case.
    isolate: false,
  },
});
