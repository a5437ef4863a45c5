// How a clone's settings have git write files, and read them back.
import type { RepoConfig } from '../repo/config';
import type { EndingSettings } from './line-endings';

export interface CheckoutRules extends EndingSettings {
  /** Without these, only the index says that a file can be run, or is a link. */
  hasModes: boolean;
  hasLinks: boolean;
  ignoresCase: boolean;
  /** Whether git composes the Unicode of each name that it reads from the disk. */
  composesNames: boolean;
  hasLongPaths: boolean;
  isSparse: boolean;
}

/** `platform` is that of the git that has these settings. */
export function rulesFrom({ core }: Pick<RepoConfig, 'core'>, platform = process.platform): CheckoutRules {
  const isOn = (key: string, byDefault = false): boolean =>
    !/^(false|no|off|0|)$/.test(core[key] ?? `${byDefault}`);
  const { eol } = core;
  return {
    autocrlf: core.autocrlf === 'input' ? 'input' : isOn('autocrlf'),
    eol: eol === 'crlf' || (eol !== 'lf' && platform === 'win32') ? 'crlf' : 'lf',
    hasModes: isOn('filemode', true),
    hasLinks: isOn('symlinks', platform !== 'win32'),
    ignoresCase: isOn('ignorecase'),
    composesNames: platform === 'darwin' && isOn('precomposeunicode'),
    hasLongPaths: platform !== 'win32' || isOn('longpaths'),
    isSparse: isOn('sparsecheckout'),
  };
}
