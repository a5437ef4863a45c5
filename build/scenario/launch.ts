import { _electron, type ElectronApplication } from 'playwright';
import { electronArguments } from '../../electron/cli/runtime';

/** Starts the built app under Playwright, which would otherwise force the light theme and turn off the sandbox. */
export function launchApp(
  env: NodeJS.ProcessEnv,
  args: string[] = [],
  appRoot = process.cwd(),
): Promise<ElectronApplication> {
  return _electron.launch({
    args: [...electronArguments(appRoot), ...args],
    env: env as Record<string, string>,
    colorScheme: null,
    chromiumSandbox: true,
  });
}

export async function resize(app: ElectronApplication, width: number, height: number): Promise<void> {
  await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]?.setContentSize(...size), [
    width,
    height,
  ] as [number, number]);
}

export async function setTheme(app: ElectronApplication, theme: 'light' | 'dark'): Promise<void> {
  await app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme);
}
