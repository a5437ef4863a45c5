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
await resize(app, 1260, 780);
await page.getByRole('row').getByText('Work lost').waitFor();
await page.getByRole('button', { name: '1 Looks finished' }).waitFor();
await page.getByRole('grid').getByText('Fix CSV export quoting').dispatchEvent('click');

for (const [theme, tab, sign] of [
  ['light', 'Overview', '.markdown li'],
  ['dark', 'Changes', '.hljs-comment'],
] as const) {
  await setTheme(app, theme);
  await page.getByRole('tab', { name: tab }).dispatchEvent('click');
  await page.locator(sign).first().waitFor();
  await page.waitForFunction(`matchMedia('(prefers-color-scheme: ${theme})').matches`);
  await page.screenshot({ path: `docs/screenshot-${theme}.png`, animations: 'disabled' });
}
await app.close();
