// The folders in which an agent keeps its accounts. Each that was ever connected is read.
import { join, resolve } from 'node:path';
import { dataFolder } from '../../../common/paths';
import { orNull, readRegular, realPath } from '../../base/files';
import { fileStamp } from '../../base/stamps';
import type { JsonFile } from '../../base/store/json-file';
import { SETTINGS_NAME, type Settings } from '../../base/store/settings';
import type { Home } from './adapter';
import { fieldsIn, fieldsOf } from './transcript';

/** The one that an agent would use if it were started from here. */
export const currentHome = ({ variable, usual }: Home): string => resolve(process.env[variable] || usual());

let last: { stamp: string; homes: Record<string, unknown> } | undefined;

/** It only looks, so that a fault in the settings is left to their owner to report. */
function remembered({ variable }: Home): string[] {
  const path = join(dataFolder(), SETTINGS_NAME);
  const stamp = `${path} ${fileStamp(path)}`;
  if (last?.stamp !== stamp) {
    const settings = orNull(() => fieldsIn(readRegular(path, Infinity)));
    last = { stamp, homes: fieldsOf(settings?.agentHomes) };
  }
  return [last.homes[variable]].flat().filter((folder) => typeof folder === 'string');
}

export function homesOf(home: Home): string[] {
  const all = [...new Set([currentHome(home), home.usual(), ...remembered(home)])];
  return all.length > 1 ? [...new Map(all.map((folder) => [realPath(folder), folder])).values()] : all;
}

export async function rememberHome(home: Home, settings: () => JsonFile<Settings>): Promise<void> {
  const folder = currentHome(home);
  if (folder === home.usual() || remembered(home).includes(folder)) return;
  await settings().update((now) => {
    const folders = [...new Set([...(now.agentHomes[home.variable] ?? []), folder])];
    return { ...now, agentHomes: { ...now.agentHomes, [home.variable]: folders } };
  });
}

/** What has an agent use that folder. Null takes a variable away, since naming the usual folder can mean another login. */
export function variablesFor(home: Home, folder: string): Record<string, string | null> {
  if (realPath(folder) !== realPath(home.usual())) return { [home.variable]: folder };
  return realPath(currentHome(home)) === realPath(folder) ? {} : { [home.variable]: null };
}
