import { shell } from 'electron';
import { INSTALL_SKILL } from '../../../shared/wording';
import { AGENTS } from '../../engine/launch/agents';
import { adoptLoginPath } from '../../engine/launch/login-path';
import { DeskError } from '../../common/errors';
import { findProgram } from '../../common/programs';
import type { App, Handlers } from '../ipc';
import { popUpMenu } from '../menu';
import { copyText } from '../resume';

export function systemHandlers({ window }: App): Handlers<'system'> {
  return {
    'system.agents': async () => {
      await adoptLoginPath();
      return AGENTS.map(({ id, label }) => ({ id, label, isInstalled: findProgram(id) !== null }));
    },
    'system.copyInstallCommand': async () => void (await copyText(INSTALL_SKILL)),
    'system.openLink': async ({ url }) => {
      if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
        throw new DeskError('Only http and https links open.');
      await shell.openExternal(new URL(url).href);
    },
    'system.menu': ({ items }) => popUpMenu(window, items),
  };
}
