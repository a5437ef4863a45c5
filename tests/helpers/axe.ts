import axe from 'axe-core';
import { setTheme } from '../../build/scenario/launch';
import { expect, type Window } from './window';

export async function expectNoViolations({ app, page }: Window, where: string) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })(), null`);
  // It starts in the theme that is on, since a switch draws the whole window again.
  const isDark = await app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors);
  for (const theme of isDark ? (['dark', 'light'] as const) : (['light', 'dark'] as const)) {
    await setTheme(app, theme);
    await page.waitForFunction((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme);
    // The themes differ only in their colours.
    const runOnly = theme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    const violations = await page.evaluate(
      async (runOnly) =>
        (await window.axe.run({ runOnly, resultTypes: ['violations'] })).violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        ),
      runOnly,
    );
    expect.soft(violations, `${where}, ${theme}`).toEqual([]);
  }
}
