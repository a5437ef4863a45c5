import axe from 'axe-core';
import { setTheme } from '../../build/scenario/launch';
import { expect, type Window } from './window';

export async function expectNoViolations({ app, page }: Window, where: string) {
  // A colour that is still fading into the other theme has too little contrast.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(`window.axe || (() => { ${axe.source} })(), null`);
  for (const theme of ['light', 'dark'] as const) {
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
