// How a clone's settings have git write files, and read them back.
import { upsert } from '../../../shared/memo';
import type { GitTarget } from '../repo/git/limit';
import { gitFields } from '../repo/git/run';
import { ATTRIBUTES, type Attributes, type EndingSettings } from './line-endings';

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

/** `settings` are as `git config --list -z` gives them, and `platform` is that git's. */
export function rulesFrom(settings: string[], platform: NodeJS.Platform): CheckoutRules {
  const values = new Map(
    settings.map((setting) => {
      const [key = '', value = 'true'] = setting.toLowerCase().split('\n');
      return [key, value];
    }),
  );
  const isOn = (key: string, byDefault = false): boolean =>
    !/^(false|no|off|0|)$/.test(values.get(`core.${key}`) ?? `${byDefault}`);
  const eol = values.get('core.eol');
  return {
    autocrlf: values.get('core.autocrlf') === 'input' ? 'input' : isOn('autocrlf'),
    eol: eol === 'crlf' || (eol !== 'lf' && platform === 'win32') ? 'crlf' : 'lf',
    hasModes: isOn('filemode', true),
    hasLinks: isOn('symlinks', platform !== 'win32'),
    ignoresCase: isOn('ignorecase'),
    composesNames: platform === 'darwin' && isOn('precomposeunicode'),
    hasLongPaths: platform !== 'win32' || isOn('longpaths'),
    isSparse: isOn('sparsecheckout'),
  };
}

export const readRules = async (at: GitTarget): Promise<CheckoutRules> =>
  rulesFrom(await gitFields(at, ['config', '--list', '-z']), process.platform);

/** By path, those that decide how a file is converted. `ask` runs git, and gives what it prints. */
export async function attributesOf(
  paths: string[],
  ask: (args: string[], input: string[]) => Promise<string>,
): Promise<Map<string, Attributes>> {
  const input = paths.map((path) => `${path}\0`);
  const printed = paths.length > 0 ? await ask(['check-attr', '-z', '--stdin', ...ATTRIBUTES], input) : '';
  const found = new Map<string, Attributes>();
  for (const [, path = '', name = '', value] of printed.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g))
    if (value !== 'unspecified')
      Object.assign(
        upsert(found, path, () => ({})),
        { [name]: value },
      );
  return found;
}
