import { join } from 'node:path';
import { bundle } from '../bundle';
import { stageDemo } from '../demo';
import { prepareDesktop } from '../desktop';
import { launchApp, resize, setTheme } from '../scenario/launch';
import { isolatedEnv, writeFile } from '../scenario/repo';
import { throwawayFolder } from '../scenario/throwaway';

await bundle();
await prepareDesktop();
const env = isolatedEnv(throwawayFolder());
stageDemo(env);
// A bare X server has no desktop to choose the system font, so we choose one like GNOME's.
writeFile(join(env.HOME ?? '', '.config', 'gtk-3.0', 'settings.ini'), '[Settings]\ngtk-font-name=Inter 10\n');
const app = await launchApp(env, ['--force-device-scale-factor=1.5']);
const page = await app.firstWindow();
await resize(app, 1280, 820);
await page.getByRole('button', { name: /^(Got it|Not now)$/ }).dispatchEvent('click');
await page.getByRole('region', { name: 'First run' }).waitFor({ state: 'detached' });
await page.getByRole('button', { name: '2 finished' }).waitFor();
await page.getByRole('grid').getByText('Fix CSV export quoting').dispatchEvent('click');
await page.getByRole('tab', { name: 'History' }).dispatchEvent('click');
await page.getByRole('list', { name: 'History' }).getByRole('button').first().dispatchEvent('click');
await page.locator('.code-line.added').first().waitFor();
await page.getByRole('grid').blur();

for (const theme of ['light', 'dark'] as const) {
  await setTheme(app, theme);
  await page.waitForFunction(`matchMedia('(prefers-color-scheme: ${theme})').matches`);
  await page.screenshot({ path: `docs/screenshot-${theme}.png`, animations: 'disabled' });
}
await app.close();
